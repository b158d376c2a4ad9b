; llvm.set.rounding sets each mode: as llvm.get.rounding reads it, and as conversions of 2^24 + 3 and its negation show.
; prints: 11
; prints: 122
; prints: 221
; prints: 312

define i32 @last_digit(i32 %n) noinline strictfp {
  %x = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %bits = bitcast float %x to i32
  %digit = and i32 %bits, 15
  ret i32 %digit
}

define void @try(i32 %mode) noinline strictfp {
  call void @llvm.set.rounding(i32 %mode) strictfp
  %read = call i32 @llvm.get.rounding() strictfp
  %positive = call i32 @last_digit(i32 16777219) strictfp
  %negative = call i32 @last_digit(i32 -16777219) strictfp
  %a = shl i32 %read, 8
  %b = shl i32 %positive, 4
  %ab = or i32 %a, %b
  %all = or i32 %ab, %negative
  %wide = zext i32 %all to i64
  call void @show(i64 %wide) strictfp
  ret void
}

define i32 @main() strictfp {
  call void @try(i32 0) strictfp
  call void @try(i32 1) strictfp
  call void @try(i32 2) strictfp
  call void @try(i32 3) strictfp
  ret i32 0
}

@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @line, i64 %value)
  ret void
}
