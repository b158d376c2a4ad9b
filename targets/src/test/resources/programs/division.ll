; Division by a constant needs no divide instruction.
; prints: -17636684 -1 595930072 3 -3858024
; x86_64-not: div[lq ]
; aarch64-not: [su]div
; riscv64-not: \s(div|rem)u?w?\s
@format = private constant [16 x i8] c"%d %d %u %u %d\0A\00"
@value = global i32 -123456789

declare i32 @printf(ptr, ...)

define i32 @main() {
  %x = load volatile i32, ptr @value
  %quotient = sdiv i32 %x, 7
  %remainder = srem i32 %x, 7
  %unsigned = udiv i32 %x, 7
  %unsigned.remainder = urem i32 %x, 7
  %shifted = sdiv i32 %x, 32
  call i32 (ptr, ...) @printf(ptr @format, i32 %quotient, i32 %remainder, i32 %unsigned, i32 %unsigned.remainder, i32 %shifted)
  ret i32 0
}
