; A runtime that has patched its code flushes the instruction cache.
; prints: flushed
; x86_64-not: __clear_cache
; aarch64: __clear_cache
; riscv64: ecall
@flushed = constant [8 x i8] c"flushed\00"
declare i32 @puts(ptr)

define i32 @main() {
  call void @llvm.clear_cache(ptr @main, ptr getelementptr (i8, ptr @main, i64 16))
  call i32 @puts(ptr @flushed)
  ret i32 0
}
declare void @llvm.clear_cache(ptr, ptr)
