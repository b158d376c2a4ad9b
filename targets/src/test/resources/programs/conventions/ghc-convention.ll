; Continuation-passing code in the convention ghccc, whose calls are all jumps.
; targets: x86_64
; prints: 500500
declare void @exit(i32)
define ghccc void @step(ptr %base, ptr %sp, ptr %hp, i64 %n, i64 %sum) nounwind {
  %done = icmp eq i64 %n, 0
  br i1 %done, label %stop, label %more
more:
  %m = sub i64 %n, 1
  %s = add i64 %sum, %n
  tail call ghccc void @step(ptr %base, ptr %sp, ptr %hp, i64 %m, i64 %s)
  ret void
stop:
  store i64 %sum, ptr %hp
  ret void
}
@result = global i64 0
define i32 @main() {
  call ghccc void @step(ptr null, ptr null, ptr @result, i64 1000, i64 0)
  %r = load volatile i64, ptr @result
  call void @show(i64 %r)
  call void @exit(i32 0)
  unreachable
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
