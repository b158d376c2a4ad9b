; A vector of less than 64 bits is returned with its lanes widened to fill 64.
; targets: aarch64
; link: small-vector-result.c
; prints: 3 4

declare void @check()

define <2 x i16> @pair() {
  ret <2 x i16> <i16 3, i16 4>
}

define i32 @main() {
  call void @check()
  ret i32 0
}
