; Inline assembly may use the instructions of a feature that its function switches on, and that no record needs.
; targets: riscv64
; prints: 700000005
@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() "target-features"="+zbkb" {
  ; The emulator may lack the extension, so the instruction is only assembled.
  %packed = call i64 asm "j 1f; pack $0, $1, $2; 1: slli $0, $2, 32; or $0, $0, $1", "=&r,r,r"(i64 5, i64 7)
  call i32 (ptr, ...) @printf(ptr @line, i64 %packed)
  ret i32 0
}
