; In tailcc and swifttailcc the callee removes its stack arguments, which callers in other objects rely on.
; targets: x86_64 aarch64
; link: tail-convention-pops.c
; prints: 1
declare i64 @pops_arguments(ptr)
define swifttailcc void @resume(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i64 %h, i64 %i) {
  ret void
}
define i32 @main() {
  %pops = call i64 @pops_arguments(ptr @resume)
  call void @show(i64 %pops)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
