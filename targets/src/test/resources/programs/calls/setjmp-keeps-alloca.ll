; A store to an alloca is still there after a call returns for the second time.
; prints: 2

@format = private constant [4 x i8] c"%d\0A\00"
@state = global [128 x i64] zeroinitializer, align 16

declare i32 @printf(ptr, ...)
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn

define i32 @main() {
entry:
  %cell = alloca i32
  store i32 1, ptr %cell
  %round = call i32 @_setjmp(ptr @state) returns_twice
  %first = icmp eq i32 %round, 0
  br i1 %first, label %jump, label %back
jump:
  store i32 2, ptr %cell
  call void @longjmp(ptr @state, i32 1)
  unreachable
back:
  %value = load i32, ptr %cell
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret i32 0
}
