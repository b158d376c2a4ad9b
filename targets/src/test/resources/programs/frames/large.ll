; Slots and saved registers beyond the reach of one offset, with and without probes and a growing stack.
; prints: 6 6 15

@format = private constant [10 x i8] c"%d %d %d\0A\00"

declare i32 @printf(ptr, ...)

define void @fill(ptr %place, i32 %value) noinline {
  store volatile i32 %value, ptr %place
  ret void
}

define i32 @plain(i32 %kept) noinline {
  %first = alloca [3000 x i8], align 4
  %second = alloca [1000003 x i8], align 4
  %far = getelementptr i8, ptr %second, i64 999996
  call void @fill(ptr %first, i32 1)
  call void @fill(ptr %far, i32 2)
  %a = load i32, ptr %first
  %b = load i32, ptr %far
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %kept
  ret i32 %sum
}

define i32 @probed(i32 %kept) noinline "probe-stack"="inline-asm" {
  %words = alloca [5000 x i32]
  %last = getelementptr i32, ptr %words, i64 4999
  call void @fill(ptr %last, i32 3)
  %a = load i32, ptr %last
  %sum = add i32 %a, %kept
  ret i32 %sum
}

define i32 @growing(i32 %count) noinline {
  %fixed = alloca [70000 x i8], align 64
  %grown = alloca i32, i32 %count
  call void @fill(ptr %fixed, i32 4)
  call void @fill(ptr %grown, i32 8)
  %a = load i32, ptr %fixed
  %b = load i32, ptr %grown
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %count
  ret i32 %sum
}

define i32 @main() {
  %a = call i32 @plain(i32 3)
  %b = call i32 @probed(i32 3)
  %c = call i32 @growing(i32 3)
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c)
  ret i32 0
}
