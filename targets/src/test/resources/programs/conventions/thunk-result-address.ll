; A variadic musttail thunk forwards x8, which may hold the address of the result.
; targets: aarch64
; link: thunk-result-address.c
; prints: 5 6 7

@decoy = external global [4 x i64]

declare void @target(i64, ...)
declare void @check()

define void @thunk(i64 %seed, ...) "thunk" {
  store volatile i64 %seed, ptr @decoy
  musttail call void (i64, ...) @target(i64 %seed, ...)
  ret void
}

define i32 @main() {
  call void @check()
  ret i32 0
}
