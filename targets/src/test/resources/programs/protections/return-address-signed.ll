; llvm.returnaddress strips the signature that a caller put on its return address.
; prints: 1
; targets: aarch64
; link: return-address-signed.c

declare void @check()

define ptr @two_up() {
  %address = call ptr @llvm.returnaddress(i32 1)
  ret ptr %address
}

define i32 @main() {
  call void @check()
  ret i32 0
}
