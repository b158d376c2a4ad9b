; Operands of inline assembly in reserved registers.
; targets: aarch64
; prints: 2e
; prints: 9
; prints: 6

define i64 @linked(i64 %x) noinline {
  %r = call i64 asm "add $0, $0, $2", "={x30},0,{x18}"(i64 %x, i64 4)
  ret i64 %r
}

define i32 @main() "frame-pointer"="non-leaf" {
  %a = call i64 asm "add $0, x16, x16", "=r,{x16}"(i64 23)
  call void @show(i64 %a)
  %b = call i64 @linked(i64 5)
  call void @show(i64 %b)
  %c = call i32 asm "add ${0:w}, ${1:w}, #1", "={x16},{fp}"(i32 5)
  %wide = zext i32 %c to i64
  call void @show(i64 %wide)
  ret i32 0
}

@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @line, i64 %value)
  ret void
}
