define i32 @square(i32 %x) {
  %product = mul i32 %x, %x
  ret i32 %product
}
