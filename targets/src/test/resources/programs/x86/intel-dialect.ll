; In Intel's dialect a register has no prefix, as in the assembly of Rust's standard library.
; targets: x86_64
; prints: 42
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  %r = call i64 asm inteldialect "mov ${0:q}, rcx\0A\09add ${0:q}, $1", "=&r,i,{cx},~{flags}"(i64 2, i64 40)
  call i32 (ptr, ...) @printf(ptr @format, i64 %r)
  ret i32 0
}
