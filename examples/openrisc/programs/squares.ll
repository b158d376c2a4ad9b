@format = private constant [18 x i8] c"%d squared is %d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
entry:
  br label %loop

loop:
  %side = phi i32 [ 1, %entry ], [ %next, %loop ]
  %square = mul i32 %side, %side
  call i32 (ptr, ...) @printf(ptr @format, i32 %side, i32 %square)
  %next = add i32 %side, 1
  %more = icmp sle i32 %next, 3
  br i1 %more, label %loop, label %done

done:
  ret i32 0
}
