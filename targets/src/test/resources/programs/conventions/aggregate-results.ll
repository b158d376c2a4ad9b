; A struct value of three doubles comes back in xmm0, xmm1 and st0, as other objects built from IR return it.
; targets: x86_64
; link: aggregate-results.c
; prints: 12
declare { double, double, double } @doublings(double)
define i32 @main() {
  %r = call { double, double, double } @doublings(double 3.0)
  %d = extractvalue { double, double, double } %r, 2
  %i = fptosi double %d to i64
  call void @show(i64 %i)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
