; With -tailcallopt, a fastcc call marked tail does not grow the stack, even with more stack arguments.
; targets: x86_64 aarch64
; flags: -tailcallopt
; prints: 45000000
define fastcc i64 @few(i64 %n, i64 %sum) {
  %done = icmp eq i64 %n, 0
  br i1 %done, label %stop, label %more
more:
  %r = tail call fastcc i64 @many(i64 %n, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 9, i64 %sum)
  ret i64 %r
stop:
  ret i64 %sum
}
define fastcc i64 @many(i64 %n, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i64 %h, i64 %i, i64 %sum) {
  %m = sub i64 %n, %a
  %s = add i64 %sum, %i
  %r = tail call fastcc i64 @few(i64 %m, i64 %s)
  ret i64 %r
}
define i32 @main() {
  %r = call fastcc i64 @few(i64 5000000, i64 0)
  call void @show(i64 %r)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
