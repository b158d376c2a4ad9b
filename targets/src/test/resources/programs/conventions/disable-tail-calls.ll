; With -disable-tail-calls, only a tail call that is guaranteed is a jump.
; flags: -disable-tail-calls
; prints: done
; x86_64: call puts
; x86_64: jmp optional
; aarch64: bl puts
; aarch64: \bb optional
; riscv64: call puts
; riscv64: tail optional

@text = private constant [5 x i8] c"done\00"

declare i32 @puts(ptr)

define i32 @optional() noinline {
  %written = tail call i32 @puts(ptr @text)
  ret i32 %written
}

define i32 @required() noinline {
  %written = musttail call i32 @optional()
  ret i32 %written
}

define i32 @main() {
  call i32 @required()
  ret i32 0
}
