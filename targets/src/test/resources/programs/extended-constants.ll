; The 16 high bits of an x86_fp80 constant are a whole word, like those of any other value of the type.
; targets: x86_64
; prints: 1 0
@format = constant [7 x i8] c"%d %d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @is_infinite(x86_fp80 %x) {
  %equal = fcmp oeq x86_fp80 %x, 0xK7FFF8000000000000000
  %result = zext i1 %equal to i32
  ret i32 %result
}

define i32 @main() {
  %infinity = call i32 @is_infinite(x86_fp80 0xK7FFF8000000000000000)
  %one = call i32 @is_infinite(x86_fp80 0xK3FFF8000000000000000)
  call i32 (ptr, ...) @printf(ptr @format, i32 %infinity, i32 %one)
  ret i32 0
}
