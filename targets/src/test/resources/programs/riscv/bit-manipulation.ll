; Zba and Zbb serve only the functions that enable them.
; targets: riscv64
; riscv64: (?s)with:.*sh3add.*cpop.*without:
; riscv64-not: (?s)without:.*(sh3add|cpop)
; prints: 7 7

@format = private constant [11 x i8] c"%lld %lld\0A\00"

declare i32 @printf(ptr, ...)

define i64 @with(i64 %a, i64 %b) noinline "target-features"="+zba,+zbb" {
  %scaled = shl i64 %a, 3
  %sum = add i64 %scaled, %b
  %ones = call i64 @llvm.ctpop.i64(i64 %sum)
  ret i64 %ones
}

define i64 @without(i64 %a, i64 %b) noinline {
  %scaled = shl i64 %a, 3
  %sum = add i64 %scaled, %b
  %ones = call i64 @llvm.ctpop.i64(i64 %sum)
  ret i64 %ones
}

declare i64 @llvm.ctpop.i64(i64)

define i32 @main() {
  %a = call i64 @with(i64 31, i64 5)
  %b = call i64 @without(i64 31, i64 5)
  call i32 (ptr, ...) @printf(ptr @format, i64 %a, i64 %b)
  ret i32 0
}
