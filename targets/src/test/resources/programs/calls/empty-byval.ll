; An empty object that is the only argument on the stack.
; prints: 7
@format = private constant [4x i8] c"%d\0A\00"
@nothing = global {} zeroinitializer
declare i32 @printf(ptr, ...)

define i32 @second(ptr byval({}) %empty, i32 %x) {
  %present = icmp ne ptr %empty, null
  %r = select i1 %present, i32 %x, i32 0
  ret i32 %r
}

define i32 @main() {
  %r = call i32 @second(ptr byval({}) @nothing, i32 7)
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}
