; llvm.eh.sjlj.longjmp returns to a frame whose values, and whose caller's, are still there.
; prints: 1
; prints: 2c
; prints: 2
; prints: 21

@buffer = global [5 x ptr] zeroinitializer
@seed = global i64 11

define void @leave(i64 %a) noinline {
  %b = load volatile i64, ptr @seed
  %c = load volatile i64, ptr @seed
  %d = load volatile i64, ptr @seed
  call void @show(i64 1)
  %ab = add i64 %a, %b
  %cd = mul i64 %c, %d
  %all = xor i64 %ab, %cd
  store volatile i64 %all, ptr @seed
  call void @llvm.eh.sjlj.longjmp(ptr @buffer)
  unreachable
}

define void @try() noinline {
  %cell = alloca i64
  store i64 1, ptr %cell
  %seed = load volatile i64, ptr @seed
  %kept = mul i64 %seed, 4
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  store ptr %frame, ptr @buffer
  %stack = call ptr @llvm.stacksave.p0()
  store ptr %stack, ptr getelementptr (ptr, ptr @buffer, i64 2)
  %again = call i32 @llvm.eh.sjlj.setjmp(ptr @buffer)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %jump, label %caught
jump:
  store i64 2, ptr %cell
  call void @leave(i64 5)
  ret void
caught:
  call void @show(i64 %kept)
  %stored = load i64, ptr %cell
  call void @show(i64 %stored)
  ret void
}

define i32 @main() {
  %a = load volatile i64, ptr @seed
  %b = load volatile i64, ptr @seed
  %c = load volatile i64, ptr @seed
  call void @try()
  %ab = add i64 %a, %b
  %sum = add i64 %ab, %c
  call void @show(i64 %sum)
  ret i32 0
}

@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @line, i64 %value)
  ret void
}
