; The least half is a normal float, so widening it gives no zero when the processor flushes subnormal floats.
; targets: x86_64
; prints: 5.96046e-08

@format = private constant [4 x i8] c"%g\0A\00"
@least = global half 0xH0001
@flushing = global i32 40896

declare i32 @printf(ptr, ...)

define i32 @main() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  call void asm sideeffect "ldmxcsr $0", "*m"(ptr elementtype(i32) @flushing)
  %least = load volatile half, ptr @least
  %single = fpext half %least to float
  %double = fpext float %single to double
  call i32 (ptr, ...) @printf(ptr @format, double %double)
  ret i32 0
}
