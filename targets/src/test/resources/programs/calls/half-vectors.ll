; A vector of 16-bit floats is computed lane by lane, but passed whole.
; targets: x86_64 aarch64
; link: half-vectors.c
; prints: 88 11
define <8 x half> @reversedSums(<8 x half> %a, <8 x half> %b) {
  %sums = fadd <8 x half> %a, %b
  %reversed = call <8 x half> @llvm.vector.reverse(<8 x half> %sums)
  ret <8 x half> %reversed
}
