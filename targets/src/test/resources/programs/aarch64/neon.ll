; Widening products, masks read as integers, and intrinsics whose names come from families.
; targets: aarch64
; prints: 6f5d9067774744674d6b4b664643715e
; prints: 00296827002ae000002e1d0200222610
; prints: 0000000000000000000000000000afd2
; prints: 7a7a6161202061612020202069695353
@format = private constant [14 x i8] c"%016lx%016lx\0A\00"
@bytes = global [64 x i8] c"Sphinx of black quartz, judge my vow.\F0\9F\FF\80 Then pack \C3\A9 five jugs", align 16

declare i32 @printf(ptr, ...)

; aarch64: smlal v\d+.4s, v\d+.4h, v\d+.4h
; aarch64: smlal2 v\d+.4s, v\d+.8h, v\d+.8h
define <4 x i32> @dot(<8 x i16> %a, <8 x i16> %b, <8 x i32> %sums) {
  %left = sext <8 x i16> %a to <8 x i32>
  %right = sext <8 x i16> %b to <8 x i32>
  %products = mul <8 x i32> %left, %right
  %next = add <8 x i32> %sums, %products
  %low = shufflevector <8 x i32> %next, <8 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %high = shufflevector <8 x i32> %next, <8 x i32> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %both = xor <4 x i32> %low, %high
  ret <4 x i32> %both
}

; aarch64: usra v\d+.2d, v\d+.2d, #28
define i16 @letters(<16 x i8> %text) {
  %mask = icmp ugt <16 x i8> %text, splat (i8 96)
  %bits = bitcast <16 x i1> %mask to i16
  ret i16 %bits
}

define void @show(<16 x i8> %bytes) {
  %words = bitcast <16 x i8> %bytes to <2 x i64>
  %low = extractelement <2 x i64> %words, i32 0
  %high = extractelement <2 x i64> %words, i32 1
  call i32 (ptr, ...) @printf(ptr @format, i64 %high, i64 %low)
  ret void
}

define i32 @main() {
  %fields = call { <16 x i8>, <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld3.v16i8.p0(ptr @bytes)
  %a = extractvalue { <16 x i8>, <16 x i8>, <16 x i8> } %fields, 0
  %b = extractvalue { <16 x i8>, <16 x i8>, <16 x i8> } %fields, 2
  %average = call <16 x i8> @llvm.aarch64.neon.urhadd.v16i8(<16 x i8> %a, <16 x i8> %b)
  call void @show(<16 x i8> %average)

  %pairs = call <8 x i16> @llvm.aarch64.neon.saddlp.v8i16.v16i8(<16 x i8> %b)
  %narrow = call <8 x i8> @llvm.aarch64.neon.sqrshrun.v8i8(<8 x i16> %pairs, i32 1)
  %squares = call <8 x i16> @llvm.aarch64.neon.umull.v8i16(<8 x i8> %narrow, <8 x i8> %narrow)
  %dot = call <4 x i32> @dot(<8 x i16> %pairs, <8 x i16> %squares, <8 x i32> splat (i32 5))
  %dot.bytes = bitcast <4 x i32> %dot to <16 x i8>
  call void @show(<16 x i8> %dot.bytes)

  %letters = call i16 @letters(<16 x i8> %a)
  %lanes = insertelement <8 x i16> zeroinitializer, i16 %letters, i32 0
  %lanes.bytes = bitcast <8 x i16> %lanes to <16 x i8>
  call void @show(<16 x i8> %lanes.bytes)

  ; The same register may fill both places of a structure.
  call void @llvm.aarch64.neon.st2.v16i8.p0(<16 x i8> %a, <16 x i8> %a, ptr @bytes)
  %stored = load <16 x i8>, ptr @bytes
  call void @show(<16 x i8> %stored)
  ret i32 0
}

declare { <16 x i8>, <16 x i8>, <16 x i8> } @llvm.aarch64.neon.ld3.v16i8.p0(ptr)
declare void @llvm.aarch64.neon.st2.v16i8.p0(<16 x i8>, <16 x i8>, ptr)
declare <16 x i8> @llvm.aarch64.neon.urhadd.v16i8(<16 x i8>, <16 x i8>)
declare <8 x i16> @llvm.aarch64.neon.saddlp.v8i16.v16i8(<16 x i8>)
declare <8 x i8> @llvm.aarch64.neon.sqrshrun.v8i8(<8 x i16>, i32)
declare <8 x i16> @llvm.aarch64.neon.umull.v8i16(<8 x i8>, <8 x i8>)
