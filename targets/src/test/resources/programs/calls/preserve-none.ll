; An interpreter's handlers keep no registers and pass control by indirect tail calls. Their caller keeps its own.
; targets: x86_64 aarch64
; prints: 500000500000 42
@format = constant [9 x i8] c"%ld %ld\0A\00"
@handlers = constant [2 x ptr] [ptr @step, ptr @halt]
@kept = global i64 42
declare i32 @printf(ptr, ...)

; x86_64: step:
; x86_64: jmp \*
; aarch64: step:
; aarch64: br x
define preserve_nonecc i64 @step(i64 %left, i64 %sum) {
  %more = add i64 %sum, %left
  %next = sub i64 %left, 1
  %done = icmp eq i64 %next, 0
  %index = zext i1 %done to i64
  %entry = getelementptr ptr, ptr @handlers, i64 %index
  %handler = load ptr, ptr %entry
  %result = musttail call preserve_nonecc i64 %handler(i64 %next, i64 %more)
  ret i64 %result
}

define preserve_nonecc i64 @halt(i64 %left, i64 %sum) {
  ret i64 %sum
}

define i32 @main() {
  %kept = load volatile i64, ptr @kept
  %sum = call preserve_nonecc i64 @step(i64 1000000, i64 0)
  call i32 (ptr, ...) @printf(ptr @format, i64 %sum, i64 %kept)
  ret i32 0
}
