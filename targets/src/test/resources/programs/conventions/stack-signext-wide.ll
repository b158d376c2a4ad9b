; A signext integer of 65 to 127 bits is extended to two whole words on the stack too, as for _BitInt(96).
; targets: riscv64
; link: stack-signext-wide.c
; prints: -1
; prints: 0

@format = private constant [5 x i8] c"%ld\0A\00"

declare i32 @printf(ptr, ...)
declare i64 @upper_word(i64, i64, i64, i64, i64, i64, i64, i64, i96 signext)

define i32 @main() {
  %negative = call i64 @upper_word(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i96 signext -5)
  call i32 (ptr, ...) @printf(ptr @format, i64 %negative)
  %positive = call i64 @upper_word(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i96 signext 5)
  call i32 (ptr, ...) @printf(ptr @format, i64 %positive)
  ret i32 0
}
