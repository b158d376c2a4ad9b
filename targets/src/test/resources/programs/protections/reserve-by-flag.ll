; A register that -mattr reserves is left alone.
; prints: 42
; targets: aarch64
; flags: -mattr=+reserve-x20
; link: reserve-by-flag.c

@sink = global i64 0

declare void @peek()
declare void @check()

define void @work(i64 %a) {
  %b = load volatile i64, ptr @sink
  call void @peek()
  store volatile i64 %a, ptr @sink
  store volatile i64 %b, ptr @sink
  ret void
}

define i32 @main() {
  call void @check()
  ret i32 0
}
