; A constrained operation that names round.tonearest stays between the calls that set and leave that mode.
; link: environment.c
; prints: 3fd5555555555555

@format = private constant [5 x i8] c"%lx\0A\00"
@one = global double 1.0
@three = global double 3.0
@result = global double 0.0

declare i32 @printf(ptr, ...)
declare void @to_nearest()
declare void @upward()

define i32 @main() strictfp {
entry:
  call void @upward() strictfp
  %one = load volatile double, ptr @one
  %three = load volatile double, ptr @three
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @to_nearest() strictfp
  %third = call double @llvm.experimental.constrained.fdiv.f64(double %one, double %three, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  store volatile double %third, ptr @result
  call void @upward() strictfp
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  %bits = load i64, ptr @result
  call i32 (ptr, ...) @printf(ptr @format, i64 %bits) strictfp
  ret i32 0
}
