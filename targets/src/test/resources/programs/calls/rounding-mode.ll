; FLT_ROUNDS follows fesetround.
; link: rounding-mode.c -lm
; prints: nearest 1, zero 0, up 2, down 3
define i32 @rounding() {
  %mode = call i32 @llvm.get.rounding()
  ret i32 %mode
}

; Not every kernel lets a program read the counter.
; x86_64: rdtsc
; aarch64: cntvct_el0
; riscv64: rdcycle
define i64 @cycles() {
  %count = call i64 @llvm.readcyclecounter()
  ret i64 %count
}
