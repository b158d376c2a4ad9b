; A load reads only the bytes that are used, and neighbouring constants are stored together even if unaligned.
; prints: f4f3f2f1 f6f5 64203a61
@format = private constant [12 x i8] c"%lx %lx %x\0A\00"
@bytes = global [16 x i8] c"\F1\F2\F3\F4\F5\F6\F7\F8abcdefgh", align 8

declare i32 @printf(ptr, ...)

; aarch64: ldr w0, \[x0, #0\]
; riscv64: lwu a0, 0\(a0\)
define i64 @low(ptr %from) {
  %whole = load i64, ptr %from, align 8
  %low = and i64 %whole, 4294967295
  ret i64 %low
}

; aarch64: ldrh w0, \[x0, #4\]
; riscv64: lhu a0, 4\(a0\)
define i64 @third(ptr %from) {
  %whole = load i64, ptr %from, align 8
  %shifted = lshr i64 %whole, 32
  %third = and i64 %shifted, 65535
  ret i64 %third
}

; aarch64: strh w\d+, \[x0, #0\]
; riscv64-not: sh\s
define void @separator(ptr %to) {
  store i8 58, ptr %to, align 1
  %next = getelementptr i8, ptr %to, i64 1
  store i8 32, ptr %next, align 1
  ret void
}

define i32 @main() {
  %low = call i64 @low(ptr @bytes)
  %third = call i64 @third(ptr @bytes)
  call void @separator(ptr getelementptr (i8, ptr @bytes, i64 9))
  %word = load i32, ptr getelementptr (i8, ptr @bytes, i64 8), align 4
  call i32 (ptr, ...) @printf(ptr @format, i64 %low, i64 %third, i32 %word)
  ret i32 0
}
