; A guaranteed tail call may swap arguments that travel as the addresses of copies.
; prints: 2 1 4 3

@format = private constant [17 x i8] c"%ld %ld %ld %ld\0A\00"
@three = global i64 3
@four = global i64 4

declare i32 @printf(ptr, ...)

define void @show(<4 x i64> %a, <4 x i64> %b, ptr byval(i64) %c, ptr byval(i64) %d) noinline {
  %first = extractelement <4 x i64> %a, i32 3
  %second = extractelement <4 x i64> %b, i32 3
  %third = load i64, ptr %c
  %fourth = load i64, ptr %d
  call i32 (ptr, ...) @printf(ptr @format, i64 %first, i64 %second, i64 %third, i64 %fourth)
  ret void
}

define void @swap(<4 x i64> %a, <4 x i64> %b, ptr byval(i64) %c, ptr byval(i64) %d) noinline {
  musttail call void @show(<4 x i64> %b, <4 x i64> %a, ptr byval(i64) %d, ptr byval(i64) %c)
  ret void
}

define i32 @main() {
  call void @swap(<4 x i64> splat (i64 1), <4 x i64> splat (i64 2), ptr byval(i64) @three, ptr byval(i64) @four)
  ret i32 0
}
