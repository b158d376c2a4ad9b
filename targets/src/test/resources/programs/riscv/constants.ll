; Each way of building a constant, at its edges.
; targets: riscv64

@format = private constant [6 x i8] c"%llx\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
  call i32 (ptr, ...) @printf(ptr @format, i64 0)
  ; prints: 0
  call i32 (ptr, ...) @printf(ptr @format, i64 -2048)
  ; prints: fffffffffffff800
  call i32 (ptr, ...) @printf(ptr @format, i64 2047)
  ; prints: 7ff
  call i32 (ptr, ...) @printf(ptr @format, i64 2048)
  ; prints: 800
  call i32 (ptr, ...) @printf(ptr @format, i64 4096)
  ; prints: 1000
  call i32 (ptr, ...) @printf(ptr @format, i64 2147481600)
  ; prints: 7ffff800
  call i32 (ptr, ...) @printf(ptr @format, i64 2147483647)
  ; prints: 7fffffff
  call i32 (ptr, ...) @printf(ptr @format, i64 -2147483648)
  ; prints: ffffffff80000000
  call i32 (ptr, ...) @printf(ptr @format, i64 2147483648)
  ; prints: 80000000
  call i32 (ptr, ...) @printf(ptr @format, i64 4294967295)
  ; prints: ffffffff
  call i32 (ptr, ...) @printf(ptr @format, i64 4294967297)
  ; prints: 100000001
  call i32 (ptr, ...) @printf(ptr @format, i64 2251797665153024)
  ; prints: 7ffff7ff00000
  call i32 (ptr, ...) @printf(ptr @format, i64 9223372036854775807)
  ; prints: 7fffffffffffffff
  call i32 (ptr, ...) @printf(ptr @format, i64 -9223372036854775808)
  ; prints: 8000000000000000
  call i32 (ptr, ...) @printf(ptr @format, i64 1311768467463790320)
  ; prints: 123456789abcdef0
  call i32 (ptr, ...) @printf(ptr @format, i64 9223372034707292161)
  ; prints: 7fffffff80000001
  call i32 (ptr, ...) @printf(ptr @format, i64 -4886718345)
  ; prints: fffffffedcba9877
  call i32 (ptr, ...) @printf(ptr @format, i64 72057591890444287)
  ; prints: ffffff7fffffff
  ret i32 0
}
