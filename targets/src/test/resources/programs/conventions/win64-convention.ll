; A function in the Microsoft x64 convention, called from the System V one.
; targets: x86_64
; prints: 60
define win64cc i64 @mix(i64 %a, double %b, i64 %c, i64 %d, i64 %e) noinline {
  %i = fptosi double %b to i64
  %s = mul i64 %a, %i
  %t = add i64 %s, %c
  %u = sub i64 %t, %d
  %r = mul i64 %u, %e
  ret i64 %r
}
define i32 @main() {
  %r = call win64cc i64 @mix(i64 2, double 3.0, i64 10, i64 4, i64 5)
  call void @show(i64 %r)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
