; A declaration whose sret attribute names a type without a size.
; prints: 8
%value = type opaque
declare void @produce(ptr noalias sret(%value), i64)
define i32 @main() {
  call void @show(i64 8)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
