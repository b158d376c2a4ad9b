; A patchpoint whose target is a symbol, and one that is never patched in a function that calls nothing.
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

declare i64 @llvm.experimental.patchpoint.i64(i64, i32, ptr, i32, ...)
declare void @llvm.experimental.patchpoint.void(i64, i32, ptr, i32, ...)

define i64 @difference(i64 %a, i64 %b) {
  %r = sub i64 %a, %b
  ret i64 %r
}

define i64 @to_symbol(i64 %x) {
  %r = call i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64(
      i64 1, i32 24, ptr @difference, i32 2, i64 50, i64 %x, i64 %x, ptr @show)
  %sum = mul i64 %r, %x
  ret i64 %sum
}

; Code patched in may call, so the return address is saved and the stack aligned.
; x86_64: in_leaf:
; x86_64: push|sub
; aarch64: in_leaf:
; aarch64: x30
; riscv64: in_leaf:
; riscv64: sd ra
define i64 @in_leaf(i64 %x) {
  call void (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.void(i64 2, i32 16, ptr null, i32 0, i64 %x)
  ret i64 %x
}

define i32 @main() {
  ; prints: 336
  %a = call i64 @to_symbol(i64 8)
  call void @show(i64 %a)
  ; prints: 9
  %b = call i64 @in_leaf(i64 9)
  call void @show(i64 %b)
  ret i32 0
}
