; With AVX, a vector of 256 bits travels in one register, or aligned on the stack, and can be an operand of assembly.
; targets: x86_64
; flags: -mattr=+avx
; link: wide-calls.c
; prints: 2 16 116
; prints: 24 9 5

@format = private constant [10 x i8] c"%d %d %d\0A\00"

declare i32 @printf(ptr, ...)
declare void @call_back()
declare <8 x i32> @ninth(<8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>)
declare i32 @unnamed(i32, ...)

define <8 x i32> @twice(<8 x i32> %v) {
  %sum = add <8 x i32> %v, %v
  ret <8 x i32> %sum
}

define i32 @tenth(<8 x i32> %a, <8 x i32> %b, <8 x i32> %c, <8 x i32> %d, <8 x i32> %e, <8 x i32> %f, <8 x i32> %g, <8 x i32> %h, i32 %n, <8 x i32> %last) {
  %lane = extractelement <8 x i32> %last, i32 7
  %sum = add i32 %lane, %n
  ret i32 %sum
}

define i32 @main() {
  call void @call_back()
  %v = call <8 x i32> @twice(<8 x i32> <i32 0, i32 1, i32 1, i32 2, i32 2, i32 3, i32 3, i32 4>)
  %sum = call <8 x i32> @ninth(<8 x i32> %v, <8 x i32> %v, <8 x i32> %v, <8 x i32> %v, <8 x i32> %v, <8 x i32> %v, <8 x i32> %v, <8 x i32> %v, <8 x i32> %v)
  %first = extractelement <8 x i32> %sum, i32 7
  %second = call i32 (i32, ...) @unnamed(i32 1, <8 x i32> %v)
  %swapped = call <8 x i32> asm "vperm2f128 $$1, $1, $1, $0", "=x,x"(<8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>)
  %third = extractelement <8 x i32> %swapped, i32 0
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %second, i32 %third)
  ret i32 0
}
