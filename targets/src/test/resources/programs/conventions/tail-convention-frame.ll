; A call of a tailcc function without stack arguments needs no room for them, so this recursion fits an 8 MB stack.
; prints: 50000
define tailcc i64 @depth(i64 %n) {
  %z = icmp eq i64 %n, 0
  br i1 %z, label %done, label %more
done:
  ret i64 0
more:
  %m = sub i64 %n, 1
  %r = call tailcc i64 @depth(i64 %m)
  %s = add i64 %r, 1
  ret i64 %s
}
define i32 @main() {
  %r = call tailcc i64 @depth(i64 50000)
  call i32 (ptr, ...) @printf(ptr @format, i64 %r)
  ret i32 0
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
