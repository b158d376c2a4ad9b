; An access that claims more alignment than its global has must still link.
; targets: x86_64 aarch64
; prints: 33323130 3938000035343332
@format = private constant [8 x i8] c"%x %lx\0A\00"
@odd = internal global i8 1, align 8
@text = internal global [16 x i8] c"0123456789abcdef", align 1

declare i32 @printf(ptr, ...)

define i32 @main() {
  %word = load i32, ptr @text, align 4
  store i16 0, ptr getelementptr (i8, ptr @text, i64 6), align 2
  %wide = load volatile i64, ptr getelementptr (i8, ptr @text, i64 2), align 8
  call i32 (ptr, ...) @printf(ptr @format, i32 %word, i64 %wide)
  ret i32 0
}
