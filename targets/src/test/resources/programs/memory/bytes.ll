; Bytes that are loaded or stored one by one become one access, unless something comes between them.
@format = private constant [5 x i8] c"%lx\0A\00"
@bytes = global [8 x i8] c"\01\02\03\84\05\06\07\08"
declare i32 @printf(ptr, ...)

define void @show(i32 %value) noinline {
  %wide = zext i32 %value to i64
  call i32 (ptr, ...) @printf(ptr @format, i64 %wide)
  ret void
}

; x86_64: bswap
; aarch64: rev
define i32 @bigEndian(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %p2 = getelementptr i8, ptr %p, i64 2
  %p3 = getelementptr i8, ptr %p, i64 3
  %b3 = load i8, ptr %p3
  %b2 = load i8, ptr %p2
  %b1 = load i8, ptr %p1
  %b0 = load i8, ptr %p
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %w2 = zext i8 %b2 to i32
  %w3 = zext i8 %b3 to i32
  %s2 = shl i32 %w2, 8
  %two = or i32 %s2, %w3
  %s1 = shl i32 %w1, 16
  %three = or i32 %two, %s1
  %s0 = shl i32 %w0, 24
  %four = or i32 %s0, %three
  ret i32 %four
}

define i32 @interrupted(ptr %p, ptr %q) {
  %b0 = load i8, ptr %p
  store i8 -1, ptr %q
  %p1 = getelementptr i8, ptr %p, i64 1
  %b1 = load i8, ptr %p1
  %w0 = zext i8 %b0 to i32
  %w1 = zext i8 %b1 to i32
  %s1 = shl i32 %w1, 8
  %both = or i32 %w0, %s1
  ret i32 %both
}

; x86_64: bswap
; aarch64: rev
define void @putBigEndian(ptr %p, i64 %v) {
  %s0 = lshr i64 %v, 32
  %s1 = lshr i64 %v, 24
  %s2 = lshr i64 %v, 16
  %s3 = lshr i64 %v, 8
  %b0 = trunc i64 %s0 to i8
  %b1 = trunc i64 %s1 to i8
  %b2 = trunc i64 %s2 to i8
  %b3 = trunc i64 %s3 to i8
  %p1 = getelementptr i8, ptr %p, i64 1
  %p2 = getelementptr i8, ptr %p, i64 2
  %p3 = getelementptr i8, ptr %p, i64 3
  store i8 %b0, ptr %p
  store i8 %b1, ptr %p1
  store i8 %b2, ptr %p2
  store i8 %b3, ptr %p3
  ret void
}

define i32 @main() {
  ; prints: 1020384
  %a = call i32 @bigEndian(ptr @bytes)
  call void @show(i32 %a)
  ; prints: 201
  %b = call i32 @interrupted(ptr @bytes, ptr @bytes)
  call void @show(i32 %b)
  ; prints: eeddccbb
  call void @putBigEndian(ptr @bytes, i64 u0xAABBCCDDEEFF)
  %c = load i32, ptr @bytes, align 1
  call void @show(i32 %c)
  ret i32 0
}
