; Constrained nearbyint, floor, an exact fptoui and an exact division of two lanes raise no flag.
; link: environment.c
; prints: invalid 0, inexact 0
; prints: invalid 0, inexact 0
; prints: invalid 0, inexact 0
; prints: invalid 0, inexact 0

@tie = global double 2.5
@one = global double 1.0
@pair = global <2 x float> <float 4.0, float 2.0>
@result = global <2 x i64> zeroinitializer

declare void @flags()

define i32 @main() strictfp {
  %tie = load volatile double, ptr @tie
  %near = call double @llvm.experimental.constrained.nearbyint.f64(double %tie, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store volatile double %near, ptr @result
  call void @flags() strictfp
  %floor = call double @llvm.experimental.constrained.floor.f64(double %tie, metadata !"fpexcept.strict") strictfp
  store volatile double %floor, ptr @result
  call void @flags() strictfp
  %one = load volatile double, ptr @one
  %integer = call i64 @llvm.experimental.constrained.fptoui.i64.f64(double %one, metadata !"fpexcept.strict") strictfp
  store volatile i64 %integer, ptr @result
  call void @flags() strictfp
  %pair = load volatile <2 x float>, ptr @pair
  %ratio = call <2 x float> @llvm.experimental.constrained.fdiv.v2f32(<2 x float> %pair, <2 x float> %pair, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store volatile <2 x float> %ratio, ptr @result
  call void @flags() strictfp
  ret i32 0
}
