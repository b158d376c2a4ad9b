; On a quiet NaN, a signalling comparison raises invalid and a quiet one does not.
; link: environment.c
; prints: invalid 1, inexact 0
; prints: invalid 0, inexact 0

@nan = global double 0x7FF8000000000000
@result = global i1 false

declare void @flags()

define i32 @main() strictfp {
  %nan = load volatile double, ptr @nan
  %signalling = call i1 @llvm.experimental.constrained.fcmps.f64(double %nan, double 1.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  store volatile i1 %signalling, ptr @result
  call void @flags() strictfp
  %quiet = call i1 @llvm.experimental.constrained.fcmp.f64(double %nan, double 1.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  store volatile i1 %quiet, ptr @result
  call void @flags() strictfp
  ret i32 0
}
