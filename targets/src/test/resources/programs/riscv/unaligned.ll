; An access that may be unaligned is done by bytes, unless a feature says that the processor can do it whole.
; targets: riscv64
; riscv64: careful:[^@]*lbu[^@]*lbu[^@]*lbu[^@]*lbu
; riscv64: direct:\s+(\..*\s+)*lw a0, 0\(a0\)\s+ret
; prints: 5040302 5040302

@format = private constant [7 x i8] c"%x %x\0A\00"
@bytes = global [5 x i8] c"\01\02\03\04\05", align 4

declare i32 @printf(ptr, ...)

define i32 @careful(ptr %p) {
  %word = load i32, ptr %p, align 1
  ret i32 %word
}

define i32 @direct(ptr %p) "target-features"="+unaligned-scalar-mem" {
  %word = load i32, ptr %p, align 1
  ret i32 %word
}

define i32 @main() {
  %odd = getelementptr i8, ptr @bytes, i64 1
  %first = call i32 @careful(ptr %odd)
  %second = call i32 @direct(ptr %odd)
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %second)
  ret i32 0
}
