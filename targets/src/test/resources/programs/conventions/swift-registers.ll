; swiftcc returns four words in rax, rdx, rcx and r8, and takes the address of a result in rax.
; targets: x86_64
; link: swift-registers.c
; prints: 1 4
; prints: 5

declare void @check()

define swiftcc { i64, i64, i64, i64 } @four() {
  ret { i64, i64, i64, i64 } { i64 1, i64 2, i64 3, i64 4 }
}

define swiftcc void @indirect(ptr sret([4 x i64]) %result) {
  store i64 5, ptr %result
  ret void
}

define i32 @main() {
  call void @check()
  ret i32 0
}
