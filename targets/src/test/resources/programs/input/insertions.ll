; A chain of insertions into a large aggregate leaves the steps that are read again as they were.
; prints: 0 2 3 0 4
@format = private constant [16 x i8] c"%d %d %d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() noinline optnone {
  %a = insertvalue [20 x i32] zeroinitializer, i32 1, 0
  %b = insertvalue [20 x i32] %a, i32 2, 1
  %c = insertvalue [20 x i32] %b, i32 3, 2
  %d = insertvalue [20 x i32] %b, i32 4, 3
  %b2 = extractvalue [20 x i32] %b, 2
  %c1 = extractvalue [20 x i32] %c, 1
  %c2 = extractvalue [20 x i32] %c, 2
  %d2 = extractvalue [20 x i32] %d, 2
  %d3 = extractvalue [20 x i32] %d, 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %b2, i32 %c1, i32 %c2, i32 %d2, i32 %d3)
  ret i32 0
}
