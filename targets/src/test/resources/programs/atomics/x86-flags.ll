; The locked instructions that give a condition or a bit, and an atomic load of two words from constant memory.
; targets: x86_64
; prints: 0
; prints: 1
; prints: 1
; prints: 1
; prints: 0
; prints: 200
; prints: 1
; prints: 0
; prints: 2a

@count = global i64 2
@constant = constant i128 774763251095801167872, align 16

define void @show_flag(i8 %flag) {
  %wide = zext i8 %flag to i64
  call void @show(i64 %wide)
  ret void
}

define i32 @main() "target-features"="+cx16,+avx" {
  %a = call i8 @llvm.x86.atomic.sub.cc.i64(ptr @count, i64 1, i32 4)
  call void @show_flag(i8 %a)
  %b = call i8 @llvm.x86.atomic.add.cc.i32(ptr @count, i32 -1, i32 4)
  call void @show_flag(i8 %b)
  %c = call i8 @llvm.x86.atomic.or.cc.i8(ptr @count, i8 -128, i32 8)
  call void @show_flag(i8 %c)
  %d = call i8 @llvm.x86.atomic.xor.cc.i16(ptr @count, i16 128, i32 4)
  call void @show_flag(i8 %d)
  %e = call i64 @llvm.x86.atomic.bts.i64(ptr @count, i8 9)
  call void @show(i64 %e)
  %f = call i16 @llvm.x86.atomic.btc.i16(ptr @count, i8 9)
  %f.wide = zext i16 %f to i64
  call void @show(i64 %f.wide)
  store i64 8, ptr @count
  %g = call i8 @llvm.x86.atomic.btr.rm.i32(ptr @count, i32 3)
  call void @show_flag(i8 %g)
  %left = load i64, ptr @count
  call void @show(i64 %left)
  %pair = load atomic i128, ptr @constant seq_cst, align 16
  %shifted = lshr i128 %pair, 64
  %high = trunc i128 %shifted to i64
  call void @show(i64 %high)
  ret i32 0
}

@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @line, i64 %value)
  ret void
}
