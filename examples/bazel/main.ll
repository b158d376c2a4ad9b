@format = private constant [18 x i8] c"12 squared is %d\0A\00"

declare i32 @printf(ptr, ...)
declare i32 @square(i32)

define i32 @main() {
  %result = call i32 @square(i32 12)
  call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  ret i32 0
}
