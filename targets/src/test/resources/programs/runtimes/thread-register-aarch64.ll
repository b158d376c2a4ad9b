; A reserved register keeps its value through calls and through code that needs every other one.
; targets: aarch64
; flags: -mattr=+reserve-x28
; prints: 1234 465
@format = private constant [9 x i8] c"%ld %ld\0A\00"
@values = global [30 x i64] [i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 9, i64 10, i64 11, i64 12, i64 13, i64 14, i64 15, i64 16, i64 17, i64 18, i64 19, i64 20, i64 21, i64 22, i64 23, i64 24, i64 25, i64 26, i64 27, i64 28, i64 29, i64 30]
declare i32 @printf(ptr, ...)

define void @busy() noinline {
  %all = load volatile [30 x i64], ptr @values
  %thread = call i64 @llvm.read_register.i64(metadata !0)
  store volatile [30 x i64] %all, ptr @values
  %lanes = load <30 x i64>, ptr @values, align 8
  %sum = call i64 @llvm.vector.reduce.add.v30i64(<30 x i64> %lanes)
  call i32 (ptr, ...) @printf(ptr @format, i64 %thread, i64 %sum)
  ret void
}

define i32 @main() {
  %saved = call i64 @llvm.read_register.i64(metadata !0)
  call void @llvm.write_register.i64(metadata !0, i64 1234)
  call void @busy()
  call void @llvm.write_register.i64(metadata !0, i64 %saved)
  ret i32 0
}

!0 = !{!"x28"}
