; A 128-bit atomic update is atomic against another thread's exclusive pair instructions.
; targets: aarch64
; link: atomic-i128-shared.c
; prints: all counted

@counter = global i128 0, align 16

declare void @race()

define i64 @add_one() {
  %old = atomicrmw add ptr @counter, i128 1 seq_cst, align 16
  %low = trunc i128 %old to i64
  ret i64 %low
}

define i32 @main() {
  call void @race()
  ret i32 0
}
