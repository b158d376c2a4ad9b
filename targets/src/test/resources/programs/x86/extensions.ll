; Intrinsics and inline assembly, whose records have no meaning that verify-target could run.
; targets: x86_64
; prints: 41 513 1 0 7
; prints: 9 1 0 8064 3
; prints: 1 0 0 1 0

@format = private constant [16 x i8] c"%d %d %d %d %d\0A\00"

declare i32 @printf(ptr, ...)
declare i32 @llvm.x86.sse41.ptestz(<2 x i64>, <2 x i64>)
declare <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8>, <16 x i8>, <16 x i8>)
declare <4 x i32> @llvm.x86.sse2.pslli.d(<4 x i32>, i32)
declare <4 x i32> @llvm.x86.sse2.pmadd.wd(<8 x i16>, <8 x i16>)
declare { i8, i32 } @llvm.x86.subborrow.32(i8, i32, i32)
declare void @llvm.x86.sse.stmxcsr(ptr)
declare i32 @llvm.x86.sse2.cvtsd2si(<2 x double>)
declare i32 @llvm.x86.sse2.comilt.sd(<2 x double>, <2 x double>)
declare i32 @llvm.x86.sse2.ucomieq.sd(<2 x double>, <2 x double>)
declare i32 @llvm.x86.sse2.ucomineq.sd(<2 x double>, <2 x double>)

define i32 @main() "target-features"="+sse4.1" {
  %cell = alloca i32
  call void asm "addl $1, $0", "=*rm,ri,0,~{flags}"(ptr elementtype(i32) %cell, i32 1, i32 40)
  %sum = load i32, ptr %cell
  %swapped = call i16 asm "xchgb ${0:b}, ${0:h}", "=Q,0"(i16 258)
  %word = zext i16 %swapped to i32
  %disjoint = call i32 @llvm.x86.sse41.ptestz(<2 x i64> <i64 1, i64 2>, <2 x i64> <i64 2, i64 1>)
  %shared = call i32 @llvm.x86.sse41.ptestz(<2 x i64> <i64 1, i64 2>, <2 x i64> <i64 2, i64 2>)
  %blend = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> splat (i8 3), <16 x i8> splat (i8 7), <16 x i8> splat (i8 -128))
  %byte = extractelement <16 x i8> %blend, i32 5
  %chosen = zext i8 %byte to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum, i32 %word, i32 %disjoint, i32 %shared, i32 %chosen)

  %products = call <4 x i32> @llvm.x86.sse2.pmadd.wd(<8 x i16> splat (i16 3), <8 x i16> <i16 1, i16 2, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0>)
  %product = extractelement <4 x i32> %products, i32 0
  %difference = call { i8, i32 } @llvm.x86.subborrow.32(i8 1, i32 5, i32 5)
  %borrow = extractvalue { i8, i32 } %difference, 0
  %borrowed = zext i8 %borrow to i32
  %cleared = call <4 x i32> @llvm.x86.sse2.pslli.d(<4 x i32> %products, i32 32)
  %nothing = extractelement <4 x i32> %cleared, i32 0
  call void @llvm.x86.sse.stmxcsr(ptr %cell)
  %status = load i32, ptr %cell
  %control = and i32 %status, -64
  %rounded = call i32 @llvm.x86.sse2.cvtsd2si(<2 x double> splat (double 2.75))
  call i32 (ptr, ...) @printf(ptr @format, i32 %product, i32 %borrowed, i32 %nothing, i32 %control, i32 %rounded)

  %nan = bitcast <2 x i64> splat (i64 -1) to <2 x double>
  %less = call i32 @llvm.x86.sse2.comilt.sd(<2 x double> zeroinitializer, <2 x double> splat (double 1.0))
  %unordered = call i32 @llvm.x86.sse2.comilt.sd(<2 x double> zeroinitializer, <2 x double> %nan)
  %equal = call i32 @llvm.x86.sse2.ucomieq.sd(<2 x double> %nan, <2 x double> %nan)
  %unequal = call i32 @llvm.x86.sse2.ucomineq.sd(<2 x double> %nan, <2 x double> %nan)
  %differs = call i32 @llvm.x86.sse2.ucomineq.sd(<2 x double> zeroinitializer, <2 x double> zeroinitializer)
  call i32 (ptr, ...) @printf(ptr @format, i32 %less, i32 %unordered, i32 %equal, i32 %unequal, i32 %differs)
  ret i32 0
}
