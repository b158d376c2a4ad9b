; A coldcc function keeps the argument registers, as its callers in other objects expect.
; targets: x86_64
; link: cold-preserves.c
; prints: 7

declare void @scribble()
declare void @check()

define coldcc void @rarely() {
  call void @scribble()
  ret void
}

define i32 @main() {
  call void @check()
  ret i32 0
}
