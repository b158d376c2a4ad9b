; Rust's clobber_abi names every register that some processor has. A clobber of ymm0 is one of xmm0.
; targets: x86_64
; prints: 2.5
@format = private constant [4 x i8] c"%g\0A\00"
declare i32 @printf(ptr, ...)

define double @kept(double %x) {
  call void asm sideeffect "pxor %xmm0, %xmm0", "~{YMM0},~{xmm16},~{zmm31},~{k7},~{mm3},~{tmm0},~{st(1)}"()
  ret double %x
}

define i32 @main() {
  %r = call double @kept(double 2.5)
  call i32 (ptr, ...) @printf(ptr @format, double %r)
  ret i32 0
}
