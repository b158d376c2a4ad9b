; A clobber that names no register of the target has no effect.
; prints: 31
define i64 @opaque(i64 %x) noinline {
  %r = call i64 asm sideeffect "", "=r,0,~{cc},~{status},~{memory}"(i64 %x)
  ret i64 %r
}
define i32 @main() {
  %r = call i64 @opaque(i64 31)
  call void @show(i64 %r)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
