; Frames that sign their return addresses, with either key, return, make tail calls and are unwound.
; targets: aarch64
; link: signed-frames.cpp -lstdc++
; prints: 0 1 7 caught
; aarch64: first:(?s:.*?)paciasp(?s:.*?)autiasp\s+.cfi_escape 45\s+ret
; aarch64: second:(?s:.*?)cfi_b_key_frame(?s:.*?)pacibsp(?s:.*?)autibsp
; aarch64: leaf:(?s:.*?)paciasp(?s:.*?)autiasp

declare i32 @fail(i32)

define i32 @first(i32 %x) noinline "sign-return-address"="non-leaf" {
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %early, label %late
early:
  ret i32 0
late:
  %r = call i32 @second(i32 %x)
  %s = add i32 %r, 1
  ret i32 %s
}

define i32 @second(i32 %x) noinline "sign-return-address"="all" "sign-return-address-key"="b_key" {
  %one = icmp eq i32 %x, 1
  br i1 %one, label %early, label %late
early:
  ret i32 0
late:
  %r = call i32 @fail(i32 %x)
  %s = tail call i32 @leaf(i32 %r)
  ret i32 %s
}

define i32 @leaf(i32 %x) noinline "sign-return-address"="all" {
  %r = mul i32 %x, 3
  ret i32 %r
}
