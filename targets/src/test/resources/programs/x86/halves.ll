; An intrinsic of AVX2 works on each half by itself. A count goes to both.
; targets: x86_64
; flags: -mattr=+avx2
; prints: 12 48 40 36
; x86_64: vpshufb %ymm
@format = private constant [13 x i8] c"%d %d %d %d\0A\00"
@numbers = global <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 9, i32 10, i32 11, i32 12>
@picks = global <8 x i32> <i32 u0x0B0A0908, i32 0, i32 0, i32 0, i32 u0x0F0E0D0C, i32 u0x07060504, i32 u0x03020100, i32 0>
declare i32 @printf(ptr, ...)

define i32 @main() {
  %numbers = load <32 x i8>, ptr @numbers
  %picks = load <32 x i8>, ptr @picks
  %picked = call <32 x i8> @llvm.x86.avx2.pshuf.b(<32 x i8> %numbers, <32 x i8> %picks)
  %words = bitcast <32 x i8> %picked to <8 x i32>
  %shifted = call <8 x i32> @llvm.x86.avx2.psll.d(<8 x i32> %words, <4 x i32> <i32 2, i32 0, i32 9, i32 9>)
  %a = extractelement <8 x i32> %shifted, i32 0
  %b = extractelement <8 x i32> %shifted, i32 4
  %c = extractelement <8 x i32> %shifted, i32 5
  %d = extractelement <8 x i32> %shifted, i32 6
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret i32 0
}
