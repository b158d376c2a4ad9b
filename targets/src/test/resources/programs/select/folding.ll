; A load folds into its user only if no effect lies between them and nothing else reads it.
; prints: 12 7 16 8 302
; x86_64: addl 0?\(%rdi\), %e
; x86_64: addl %esi, 0?\(%rdi\)
; A division and its remainder are one instruction where the target has that.
; x86_64-not: idivl.*idivl
@format = private constant [16 x i8] c"%d %d %d %d %d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @adjacent(ptr %cell, i32 %addend) {
  %old = load i32, ptr %cell
  %sum = add i32 %addend, %old
  ret i32 %sum
}

define i32 @past_a_store(ptr %cell, ptr %alias, i32 %addend) {
  %old = load i32, ptr %cell
  store i32 8, ptr %alias
  %sum = add i32 %addend, %old
  ret i32 %sum
}

define void @in_place(ptr %cell, i32 %addend) {
  %old = load i32, ptr %cell
  %sum = add i32 %old, %addend
  store i32 %sum, ptr %cell
  ret void
}

define i32 @read_again(ptr %cell, i32 %addend) {
  %old = load i32, ptr %cell
  %sum = add i32 %old, %addend
  store i32 %sum, ptr %cell
  ret i32 %old
}

define i32 @both_results(i32 %dividend, i32 %divisor) {
  %quotient = sdiv i32 %dividend, %divisor
  %remainder = srem i32 %dividend, %divisor
  %hundreds = mul i32 %quotient, 100
  %digits = add i32 %hundreds, %remainder
  ret i32 %digits
}

define i32 @main() {
  %cell = alloca i32
  store i32 5, ptr %cell
  %first = call i32 @adjacent(ptr %cell, i32 7)
  %second = call i32 @past_a_store(ptr %cell, ptr %cell, i32 2)
  %fourth = call i32 @read_again(ptr %cell, i32 3)
  call void @in_place(ptr %cell, i32 5)
  %third = load i32, ptr %cell
  %fifth = call i32 @both_results(i32 17, i32 5)
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %second, i32 %third, i32 %fourth, i32 %fifth)
  ret i32 0
}
