; A constrained conversion to half follows the rounding mode.
; link: environment.c
; prints: 6801 3c01

@format = private constant [7 x i8] c"%x %x\0A\00"
@integer = global i32 2049
@single = global float 0x3FF0001000000000

declare i32 @printf(ptr, ...)
declare void @upward()

define i32 @main() strictfp {
  %integer = load volatile i32, ptr @integer
  %single = load volatile float, ptr @single
  call void @upward() strictfp
  %a = call half @llvm.experimental.constrained.sitofp.f16.i32(i32 %integer, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %b = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %single, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %a.bits = bitcast half %a to i16
  %b.bits = bitcast half %b to i16
  %a.wide = zext i16 %a.bits to i32
  %b.wide = zext i16 %b.bits to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %a.wide, i32 %b.wide) strictfp
  ret i32 0
}
