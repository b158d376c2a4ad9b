; Constrained round and roundeven do not depend on the rounding mode.
; link: environment.c
; prints: 3 0 0

@format = private constant [10 x i8] c"%g %g %g\0A\00"
@tie = global double 2.5
@small = global double 0.25
@whole = global double 0x4330000000000002

declare i32 @printf(ptr, ...)
declare void @upward()
declare void @downward()
declare void @to_nearest()

define i32 @main() strictfp {
  %tie = load volatile double, ptr @tie
  %small = load volatile double, ptr @small
  %whole = load volatile double, ptr @whole
  call void @downward() strictfp
  %away = call double @llvm.experimental.constrained.round.f64(double %tie, metadata !"fpexcept.strict") strictfp
  call void @upward() strictfp
  %even = call double @llvm.experimental.constrained.roundeven.f64(double %small, metadata !"fpexcept.strict") strictfp
  %same = call double @llvm.experimental.constrained.round.f64(double %whole, metadata !"fpexcept.strict") strictfp
  call void @to_nearest() strictfp
  %moved = call double @llvm.experimental.constrained.fsub.f64(double %same, double %whole, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call i32 (ptr, ...) @printf(ptr @format, double %away, double %even, double %moved) strictfp
  ret i32 0
}
