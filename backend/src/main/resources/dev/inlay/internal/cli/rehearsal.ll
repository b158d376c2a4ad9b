; A little of everything common, for the launcher's sample run.
@text = private unnamed_addr constant [4 x i8] c"%f\0A\00", align 1
@table = global { ptr, i64 } { ptr @text, i64 3 }

declare i32 @printf(ptr, ...)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define double @sample(ptr %values, i32 %count) #0 personality ptr @__gxx_personality_v0 {
entry:
  %copy = alloca [2 x i64], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @table, i64 16, i1 false)
  switch i32 %count, label %loop [ i32 0, label %done ]

loop:
  %index = phi i32 [ 0, %entry ], [ %next, %printed ]
  %place = getelementptr inbounds double, ptr %values, i32 %index
  %value = load double, ptr %place, align 8, !noundef !0
  %scaled = fmul double %value, 1.500000e+00
  %format = load ptr, ptr %copy
  invoke i32 (ptr, ...) @printf(ptr %format, double %scaled) to label %printed unwind label %failed

printed:
  %next = add nsw i32 %index, 1
  %bits = call i32 @llvm.ctpop.i32(i32 %next)
  %more = icmp slt i32 %bits, %count
  br i1 %more, label %loop, label %done

failed:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception

done:
  ret double 0.0
}

attributes #0 = { uwtable "frame-pointer"="none" }
!0 = !{}
