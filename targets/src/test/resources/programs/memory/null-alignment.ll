; The optimiser gives an access through null the largest alignment, 2^32.
; prints: 17
@flag = global i64 0
define i64 @checked(i64 %x) noinline {
  %f = load volatile i64, ptr @flag
  %bad = icmp ne i64 %f, 0
  br i1 %bad, label %die, label %fine
die:
  store volatile i32 0, ptr null, align 4294967296
  unreachable
fine:
  ret i64 %x
}
define i32 @main() {
  %r = call i64 @checked(i64 17)
  call void @show(i64 %r)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
