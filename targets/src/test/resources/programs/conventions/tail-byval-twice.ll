; A byval parameter that a tail call passes twice gives the callee two separate copies.
; prints: 1

@format = private constant [5 x i8] c"%ld\0A\00"
@object = global [4 x i64] [i64 1, i64 2, i64 3, i64 4]

declare i32 @printf(ptr, ...)

define i64 @callee(ptr byval([4 x i64]) %a, ptr byval([4 x i64]) %b) noinline {
  store volatile i64 99, ptr %a
  %value = load volatile i64, ptr %b
  ret i64 %value
}

define i64 @caller(ptr byval([4 x i64]) %p) noinline {
  %value = tail call i64 @callee(ptr byval([4 x i64]) %p, ptr byval([4 x i64]) %p)
  ret i64 %value
}

define i32 @main() {
  %value = call i64 @caller(ptr byval([4 x i64]) @object)
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret i32 0
}
