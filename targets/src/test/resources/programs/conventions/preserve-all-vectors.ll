; A preserve_allcc function keeps all 128 bits of v8 to v15.
; targets: aarch64
; link: preserve-all-vectors.c
; prints: 7 7

declare void @scribble()
declare void @check()

define preserve_allcc void @keeps_all() {
  call void @scribble()
  ret void
}

define i32 @main() {
  call void @check()
  ret i32 0
}
