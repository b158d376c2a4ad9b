; A preserve_mostcc function keeps t6 like the other temporaries.
; targets: riscv64
; link: preserve-most-t6.c
; prints: 7 7

declare void @scribble()
declare void @check()

define preserve_mostcc void @keeps_most() {
  call void @scribble()
  ret void
}

define i32 @main() {
  call void @check()
  ret i32 0
}
