; NEON's scalar forms and lists of registers, half floats, dot products and cryptography.
; targets: aarch64
; flags: -mattr=+v8.2a,+dotprod,+fullfp16,+aes,+sha2
; prints: 00000003edcba980000000007db97530
; prints: 70206e6568662066ff69f02e776f7620
; prints: 555d62411e51555d4c954d00630c4cab
; prints: 21066598b914f6f41331741ab914f6f4
@format = private constant [14 x i8] c"%016lx%016lx\0A\00"
@bytes = global [64 x i8] c"Sphinx of black quartz, judge my vow.\F0\9F\FF\80 Then pack \C3\A9 five jugs", align 16

declare i32 @printf(ptr, ...)

; aarch64: sqadd s\d+, s\d+, s\d+
; aarch64: sqrshrun s\d+, d\d+, #31
; aarch64: sqshlu d\d+, d\d+, #3
; aarch64: sri d\d+, d\d+, #64
define <2 x i64> @scalars(i32 %a, i64 %b) {
  %sum = call i32 @llvm.aarch64.neon.sqadd.i32(i32 %a, i32 %a)
  %narrow = call i32 @llvm.aarch64.neon.sqrshrun.i32(i64 %b, i32 31)
  %both = xor i32 %sum, %narrow
  %low = zext i32 %both to i64
  %lane = bitcast i64 %low to <1 x i64>
  %shifted = call <1 x i64> @llvm.aarch64.neon.sqshlu.v1i64(<1 x i64> %lane, <1 x i64> splat (i64 3))
  %kept = call <1 x i64> @llvm.aarch64.neon.vsri.v1i64(<1 x i64> %shifted, <1 x i64> %lane, i32 64)
  %result = shufflevector <1 x i64> %lane, <1 x i64> %kept, <2 x i32> <i32 0, i32 1>
  ret <2 x i64> %result
}

; aarch64: ld3r .v\d+.4s-v\d+.4s
; aarch64: ld2 .v\d+.s-v\d+.s.\[3\]
; aarch64: tbx v\d+.16b, .v\d+.16b-v\d+.16b
define <16 x i8> @lists(ptr %p, <16 x i8> %index) {
  %three = call { <4 x float>, <4 x float>, <4 x float> } @llvm.aarch64.neon.ld3r.v4f32.p0(ptr %p)
  %a = extractvalue { <4 x float>, <4 x float>, <4 x float> } %three, 2
  %b = extractvalue { <4 x float>, <4 x float>, <4 x float> } %three, 0
  %two = call { <4 x float>, <4 x float> } @llvm.aarch64.neon.ld2lane.v4f32.p0(<4 x float> %a, <4 x float> %b, i64 3, ptr %p)
  %c = extractvalue { <4 x float>, <4 x float> } %two, 0
  %d = extractvalue { <4 x float>, <4 x float> } %two, 1
  %first = bitcast <4 x float> %c to <16 x i8>
  %second = bitcast <4 x float> %d to <16 x i8>
  %near = and <16 x i8> %index, splat (i8 47)
  %result = call <16 x i8> @llvm.aarch64.neon.tbx2.v16i8(<16 x i8> %index, <16 x i8> %first, <16 x i8> %second, <16 x i8> %near)
  ret <16 x i8> %result
}

; aarch64: ucvtf v\d+.8h
; aarch64: fmla v\d+.8h
; aarch64: fcmge v\d+.8h
; aarch64: fmaxnmv h\d+, v\d+.8h
; aarch64: fsqrt h\d+, h\d+
; aarch64: fdiv h\d+, h\d+, h\d+
; aarch64: fcvtl v\d+.4s, v\d+.4h
define <8 x half> @halves(<8 x i16> %counts, <8 x half> %a) {
  %small = lshr <8 x i16> %counts, splat (i16 9)
  %b = uitofp <8 x i16> %small to <8 x half>
  %sums = call <8 x half> @llvm.fmuladd.v8f16(<8 x half> %b, <8 x half> %b, <8 x half> %a)
  %less = fcmp ult <8 x half> %sums, splat (half 3000.0)
  %chosen = select <8 x i1> %less, <8 x half> %sums, <8 x half> %b
  %most = call half @llvm.aarch64.neon.fmaxnmv.f16.v8f16(<8 x half> %chosen)
  %root = call half @llvm.sqrt.f16(half %most)
  %ratio = fdiv half %root, %most
  %changed = insertelement <8 x half> %chosen, half %ratio, i32 5
  %wide = fpext <8 x half> %changed to <8 x float>
  %thirds = fdiv <8 x float> %wide, splat (float 3.0)
  %result = fptrunc <8 x float> %thirds to <8 x half>
  ret <8 x half> %result
}

; aarch64: aese v\d+.16b
; aarch64: sha1c q\d+, s\d+, v\d+.4s
; aarch64: sqrdmlah v\d+.4s
; aarch64: umaxv s\d+, v\d+.4s
define <4 x i32> @hash(<16 x i8> %state, <16 x i8> %key, i32 %e) {
  %round = call <16 x i8> @llvm.aarch64.crypto.aese(<16 x i8> %state, <16 x i8> %key)
  %words = bitcast <16 x i8> %round to <4 x i32>
  %hash = call <4 x i32> @llvm.aarch64.crypto.sha1c(<4 x i32> %words, i32 %e, <4 x i32> %words)
  %mixed = call <4 x i32> @llvm.aarch64.neon.sqrdmlah.v4i32(<4 x i32> %hash, <4 x i32> %words, <4 x i32> %hash)
  %most = call i32 @llvm.vector.reduce.umax.v4i32(<4 x i32> %mixed)
  %result = insertelement <4 x i32> %mixed, i32 %most, i32 0
  ret <4 x i32> %result
}

; aarch64: sdot v\d+.4s, v\d+.16b, v\d+.16b
; aarch64: udot v\d+.4s, v\d+.16b, v\d+.16b
define i32 @dot(<16 x i8> %a, <16 x i8> %b, <4 x i32> %start) {
  %left = sext <16 x i8> %a to <16 x i32>
  %right = sext <16 x i8> %b to <16 x i32>
  %products = mul <16 x i32> %left, %right
  %sums = call <4 x i32> @llvm.vector.partial.reduce.add.v4i32.v16i32(<4 x i32> %start, <16 x i32> %products)
  %signed = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %sums)
  %half = shufflevector <16 x i8> %b, <16 x i8> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %bytes = zext <8 x i8> %half to <8 x i32>
  %unsigned = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %bytes)
  %result = sub i32 %signed, %unsigned
  ret i32 %result
}

define void @show(<2 x i64> %value) {
  %low = extractelement <2 x i64> %value, i32 0
  %high = extractelement <2 x i64> %value, i32 1
  call i32 (ptr, ...) @printf(ptr @format, i64 %high, i64 %low)
  ret void
}

define i32 @main() {
  %a = load <16 x i8>, ptr @bytes
  %b = load <16 x i8>, ptr getelementptr (i8, ptr @bytes, i64 32)
  %counts = bitcast <16 x i8> %a to <8 x i16>
  %scalars = call <2 x i64> @scalars(i32 2000000000, i64 81985529216486895)
  call void @show(<2 x i64> %scalars)
  %lists = call <16 x i8> @lists(ptr @bytes, <16 x i8> %b)
  %lists.bits = bitcast <16 x i8> %lists to <2 x i64>
  call void @show(<2 x i64> %lists.bits)
  %halves = call <8 x half> @halves(<8 x i16> %counts, <8 x half> splat (half 1.5))
  %halves.bits = bitcast <8 x half> %halves to <2 x i64>
  call void @show(<2 x i64> %halves.bits)
  %hash = call <4 x i32> @hash(<16 x i8> %a, <16 x i8> %b, i32 -7)
  %dot = call i32 @dot(<16 x i8> %a, <16 x i8> %b, <4 x i32> %hash)
  %both = insertelement <4 x i32> %hash, i32 %dot, i32 1
  %hash.bits = bitcast <4 x i32> %both to <2 x i64>
  call void @show(<2 x i64> %hash.bits)
  ret i32 0
}
