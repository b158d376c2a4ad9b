target triple = "riscv64-linux-gnu"

@format = constant [18 x i8] c"%ld %ld, %ld %ld\0A\00"

declare i32 @printf(ptr, ...)
declare i64 @llvm.ventana.maskc(i64, i64)

define i64 @by_pattern(i64 %a, i64 %c) noinline {
  %wanted = icmp ne i64 %c, 0
  %r = select i1 %wanted, i64 %a, i64 0
  ret i64 %r
}

define i64 @by_intrinsic(i64 %a, i64 %c) noinline {
  %r = call i64 @llvm.ventana.maskc(i64 %a, i64 %c)
  ret i64 %r
}

define i32 @main() {
  %a = call i64 @by_pattern(i64 42, i64 7)
  %b = call i64 @by_pattern(i64 42, i64 0)
  %c = call i64 @by_intrinsic(i64 43, i64 -1)
  %d = call i64 @by_intrinsic(i64 43, i64 0)
  call i32 (ptr, ...) @printf(ptr @format, i64 %a, i64 %b, i64 %c, i64 %d)
  ret i32 0
}
