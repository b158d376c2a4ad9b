; Pairs of vectors are worked on in YMM registers, whose upper halves are given up before calls and returns.
; targets: x86_64
; flags: -mcpu=x86-64-v3
; prints: 26 7 -3 0
; prints: 255 3 8 192
; x86_64: dot:
; x86_64: vbroadcastss %xmm0, %ymm
; x86_64: vfmadd231ps \S+, %ymm\d+, %ymm\d+
; x86_64: vextractf128
; x86_64: vzeroupper\s+ret
; x86_64: masked:
; x86_64: vpcmpgtd \S+, %ymm
; x86_64: vmaskmovps \S+\), %ymm
; x86_64: vpsllvd
; x86_64: vmaskmovps %ymm\d+, %ymm\d+, \S+\)
; x86_64: resize:
; x86_64: vpmovzxbw \S+\), %ymm
; x86_64: vpmullw \S+, %ymm
; x86_64: narrow:
; x86_64: vpackssdw %ymm
; x86_64: vpermq \$216
; x86_64: signs:
; x86_64: vpmovmskb %ymm\d+, %eax
; x86_64: vzeroupper\s+ret
; x86_64: scalar:
; x86_64: vfmadd\d+sd
; x86_64-not: \s(movups|movaps|pxor|pshufd|addps)\s

@floats = global [16 x float] [float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0, float 1.0,
  float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 5.0]
@words = global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 -3]
@bytes = global [32 x i8] c"\FF\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\00\00\00\00\00\00\00\00\00\00\00\00\00\00\80\80"
@shorts = global [16 x i16] zeroinitializer
@format = private constant [13 x i8] c"%d %d %d %d\0A\00"

declare i32 @printf(ptr, ...)

define float @dot(ptr %p, float %factor, i64 %count) {
entry:
  %one = insertelement <8 x float> poison, float %factor, i32 0
  %all = shufflevector <8 x float> %one, <8 x float> poison, <8 x i32> zeroinitializer
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sums = phi <8 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %place = getelementptr float, ptr %p, i64 %index
  %terms = load <8 x float>, ptr %place, align 4
  %more = call <8 x float> @llvm.fmuladd(<8 x float> %terms, <8 x float> %all, <8 x float> %sums)
  %next = add i64 %index, 8
  %done = icmp eq i64 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  %sum = call reassoc float @llvm.vector.reduce.fadd(float -0.0, <8 x float> %more)
  ret float %sum
}

define void @masked(ptr %p, <8 x i32> %limits, <8 x i32> %counts) {
  %active = icmp sgt <8 x i32> %limits, zeroinitializer
  %old = call <8 x i32> @llvm.masked.load(ptr align 4 %p, <8 x i1> %active, <8 x i32> poison)
  %new = shl <8 x i32> %old, %counts
  call void @llvm.masked.store(<8 x i32> %new, ptr align 4 %p, <8 x i1> %active)
  ret void
}

define void @resize(ptr %to, ptr %from, <16 x i16> %factors) {
  %small = load <16 x i8>, ptr %from, align 1
  %large = zext <16 x i8> %small to <16 x i16>
  %product = mul <16 x i16> %large, %factors
  store <16 x i16> %product, ptr %to, align 2
  ret void
}

define <16 x i16> @narrow(<16 x i32> %large) {
  %below = call <16 x i32> @llvm.smin(<16 x i32> %large, <16 x i32> splat (i32 32767))
  %within = call <16 x i32> @llvm.smax(<16 x i32> %below, <16 x i32> splat (i32 -32768))
  %small = trunc <16 x i32> %within to <16 x i16>
  ret <16 x i16> %small
}

define i32 @signs(ptr %p) {
  %all = load <32 x i8>, ptr %p, align 1
  %negative = icmp slt <32 x i8> %all, zeroinitializer
  %bits = bitcast <32 x i1> %negative to i32
  ret i32 %bits
}

define double @scalar(double %a, double %b, double %c) {
  %sum = call double @llvm.fmuladd(double %a, double %b, double %c)
  ret double %sum
}

define i32 @main() {
  %sum = call float @dot(ptr @floats, float 2.0, i64 16)
  %whole = fptosi float %sum to i32
  call void @masked(ptr @words, <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 1, i32 0, i32 0>, <8 x i32> splat (i32 5))
  %kept = load i32, ptr getelementptr (i32, ptr @words, i64 6)
  %last = load i32, ptr getelementptr (i32, ptr @words, i64 7)
  %shifted = load i32, ptr getelementptr (i32, ptr @words, i64 5)
  %fused = call double @scalar(double 2.0, double 3.0, double -6.0)
  %zero = fptosi double %fused to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %whole, i32 %kept, i32 %last, i32 %zero)
  call void @resize(ptr @shorts, ptr @bytes, <16 x i16> splat (i16 1))
  %shorts = load <16 x i16>, ptr @shorts
  %longs = zext <16 x i16> %shorts to <16 x i32>
  %again = call <16 x i16> @narrow(<16 x i32> %longs)
  %first = extractelement <16 x i16> %again, i32 0
  %ninth = extractelement <16 x i16> %again, i32 8
  %bits = call i32 @signs(ptr @bytes)
  %top = lshr i32 %bits, 30
  %a = zext i16 %first to i32
  %b = zext i16 %ninth to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %top, i32 %b, i32 %shifted)
  ret i32 0
}
