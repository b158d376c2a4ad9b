; Short comparisons of blocks are done in line, and agree with the C library wherever the first difference lies.
; link: comparisons.c
; prints: 0 wrong
; x86_64-not: bcmp
; aarch64-not: bcmp
declare i32 @bcmp(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)

define i32 @differ1(ptr %a, ptr %b) {
  %r = call i32 @bcmp(ptr %a, ptr %b, i64 1)
  ret i32 %r
}

define i32 @order1(ptr %a, ptr %b) {
  %r = call i32 @memcmp(ptr %a, ptr %b, i64 1)
  ret i32 %r
}

define i32 @differ3(ptr %a, ptr %b) {
  %r = call i32 @bcmp(ptr %a, ptr %b, i64 3)
  ret i32 %r
}

define i32 @order3(ptr %a, ptr %b) {
  %r = call i32 @memcmp(ptr %a, ptr %b, i64 3)
  ret i32 %r
}

define i32 @differ7(ptr %a, ptr %b) {
  %r = call i32 @bcmp(ptr %a, ptr %b, i64 7)
  ret i32 %r
}

define i32 @order7(ptr %a, ptr %b) {
  %r = call i32 @memcmp(ptr %a, ptr %b, i64 7)
  ret i32 %r
}

define i32 @differ8(ptr %a, ptr %b) {
  %r = call i32 @bcmp(ptr %a, ptr %b, i64 8)
  ret i32 %r
}

define i32 @order8(ptr %a, ptr %b) {
  %r = call i32 @memcmp(ptr %a, ptr %b, i64 8)
  ret i32 %r
}

define i32 @differ11(ptr %a, ptr %b) {
  %r = call i32 @bcmp(ptr %a, ptr %b, i64 11)
  ret i32 %r
}

define i32 @order11(ptr %a, ptr %b) {
  %r = call i32 @memcmp(ptr %a, ptr %b, i64 11)
  ret i32 %r
}

define i32 @differ16(ptr %a, ptr %b) {
  %r = call i32 @bcmp(ptr %a, ptr %b, i64 16)
  ret i32 %r
}

define i32 @order16(ptr %a, ptr %b) {
  %r = call i32 @memcmp(ptr %a, ptr %b, i64 16)
  ret i32 %r
}

define i32 @differ31(ptr %a, ptr %b) {
  %r = call i32 @bcmp(ptr %a, ptr %b, i64 31)
  ret i32 %r
}

define i32 @order31(ptr %a, ptr %b) {
  %r = call i32 @memcmp(ptr %a, ptr %b, i64 31)
  ret i32 %r
}
