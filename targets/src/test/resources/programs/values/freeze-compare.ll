; A frozen comparison with an uninitialised value is arbitrary, but every use must see the same answer.
; prints: 0

@format = private constant [4 x i8] c"%d\0A\00"
@seen = global i32 0

declare i32 @printf(ptr, ...)

define i32 @check(i64 %x, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, ptr %between) noinline {
  %less = icmp slt i64 %x, undef
  %frozen = freeze i1 %less
  %first = zext i1 %frozen to i32
  store volatile i32 %first, ptr @seen
  %y = sub i64 0, %a
  call i64 %between(i64 %y, i64 %y, i64 %y, i64 %y, i64 %y, i64 %y)
  br i1 %frozen, label %yes, label %no
yes:
  %one = load volatile i32, ptr @seen
  %differs = xor i32 %one, 1
  ret i32 %differs
no:
  %zero = load volatile i32, ptr @seen
  ret i32 %zero
}

define i64 @identity(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f) noinline {
  ret i64 %a
}

define i32 @main() {
  %a = call i32 @check(i64 0, i64 5, i64 5, i64 5, i64 5, i64 5, ptr @identity)
  %b = call i32 @check(i64 0, i64 -5, i64 -5, i64 -5, i64 -5, i64 -5, ptr @identity)
  %any = or i32 %a, %b
  call i32 (ptr, ...) @printf(ptr @format, i32 %any)
  ret i32 0
}
