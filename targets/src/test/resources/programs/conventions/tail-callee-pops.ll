; A swifttailcc function pops its stack arguments, as its callers in other objects expect.
; targets: aarch64
; link: tail-callee-pops.c
; prints: 16

declare void @check()

define swifttailcc void @ten(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i64 %h, i64 %i, i64 %j) {
  ret void
}

define i32 @main() {
  call void @check()
  ret i32 0
}
