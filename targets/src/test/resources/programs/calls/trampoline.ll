; A nested function passed as a plain pointer, through a trampoline.
; prints: 42
; prints: 48
declare ptr @mmap(ptr, i64, i32 signext, i32 signext, i32 signext, i64)
declare void @llvm.init.trampoline(ptr, ptr, ptr)
declare ptr @llvm.adjust.trampoline(ptr)
define internal i64 @inner(ptr nest %frame, i64 %x) {
  %k = load i64, ptr %frame
  %r = mul i64 %k, %x
  ret i64 %r
}
define i64 @apply(ptr %f, i64 %x) noinline {
  %r = call i64 %f(i64 %x)
  ret i64 %r
}
define i32 @main() {
  %frame = alloca i64
  store i64 6, ptr %frame
  %code = call ptr @mmap(ptr null, i64 4096, i32 signext 7, i32 signext 34, i32 signext -1, i64 0)
  call void @llvm.init.trampoline(ptr %code, ptr @inner, ptr %frame)
  %f = call ptr @llvm.adjust.trampoline(ptr %code)
  %r = call i64 @apply(ptr %f, i64 7)
  call void @show(i64 %r)
  ; On the stack, which the object must then ask to be executable.
  %local = alloca [32 x i8], align 16
  call void @llvm.init.trampoline(ptr %local, ptr @inner, ptr %frame)
  %g = call ptr @llvm.adjust.trampoline(ptr %local)
  %s = call i64 @apply(ptr %g, i64 8)
  call void @show(i64 %s)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
