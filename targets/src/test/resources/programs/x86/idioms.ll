; Averages, dot products and sums of differences stay in narrow lanes, unless a lane of the terms is looked at.
; prints: 128 1 32614 -7 1048 16 16
; x86_64: average:
; x86_64: pavgb
; x86_64: dot:
; x86_64: pmaddwd
; x86_64: distance:
; x86_64: psadbw

@format = private constant [22 x i8] c"%d %d %d %d %d %d %d\0A\00"

declare i32 @printf(ptr, ...)

define <16 x i8> @average(<16 x i8> %a, <16 x i8> %b) {
  %x = zext <16 x i8> %a to <16 x i16>
  %y = zext <16 x i8> %b to <16 x i16>
  %up = add <16 x i16> %x, splat (i16 1)
  %sum = add <16 x i16> %up, %y
  %half = lshr <16 x i16> %sum, splat (i16 1)
  %narrow = trunc <16 x i16> %half to <16 x i8>
  ret <16 x i8> %narrow
}

define i32 @dot(<16 x i16> %a, <16 x i8> %b) {
  %x = sext <16 x i16> %a to <16 x i32>
  %y = zext <16 x i8> %b to <16 x i32>
  %terms = mul <16 x i32> %x, %y
  %sum = call i32 @llvm.vector.reduce.add(<16 x i32> %terms)
  ret i32 %sum
}

define i32 @seen(<8 x i16> %a) {
  %x = sext <8 x i16> %a to <8 x i32>
  %terms = mul <8 x i32> %x, %x
  %more = add <8 x i32> %terms, %x
  %lane = extractelement <8 x i32> %more, i32 1
  %sum = call i32 @llvm.vector.reduce.add(<8 x i32> %terms)
  %both = sub i32 %lane, %sum
  ret i32 %both
}

define i32 @distance(<4 x i8> %a, <4 x i8> %b, i32 %rounds) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sums = phi <4 x i32> [ zeroinitializer, %entry ], [ %more, %loop ]
  %x = zext <4 x i8> %a to <4 x i32>
  %y = zext <4 x i8> %b to <4 x i32>
  %difference = sub <4 x i32> %x, %y
  %terms = call <4 x i32> @llvm.abs(<4 x i32> %difference, i1 true)
  %more = add <4 x i32> %terms, %sums
  %next = add i32 %round, 1
  %done = icmp eq i32 %next, %rounds
  br i1 %done, label %exit, label %loop
exit:
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %more)
  ret i32 %sum
}

define <4 x i32> @shift(<4 x i32> %a, <4 x i32> %counts) {
  %shifted = lshr <4 x i32> %a, %counts
  ret <4 x i32> %shifted
}

define i32 @main() {
  %bytes = insertelement <16 x i8> splat (i8 1), i8 255, i32 0
  %averages = call <16 x i8> @average(<16 x i8> %bytes, <16 x i8> zeroinitializer)
  %first = extractelement <16 x i8> %averages, i32 0
  %last = extractelement <16 x i8> %averages, i32 15
  %a = zext i8 %first to i32
  %b = zext i8 %last to i32
  %shorts = insertelement <16 x i16> splat (i16 -2), i16 128, i32 0
  %ends = insertelement <16 x i16> %shorts, i16 2, i32 15
  %c = call i32 @dot(<16 x i16> %ends, <16 x i8> %bytes)
  %d = call i32 @seen(<8 x i16> <i16 3, i16 2, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0>)
  %e = call i32 @distance(<4 x i8> <i8 255, i8 0, i8 10, i8 3>, <4 x i8> <i8 0, i8 255, i8 3, i8 10>, i32 2)
  %shifted = call <4 x i32> @shift(<4 x i32> <i32 1, i32 64, i32 1, i32 1024>, <4 x i32> <i32 0, i32 2, i32 1, i32 6>)
  %f = extractelement <4 x i32> %shifted, i32 1
  %g = extractelement <4 x i32> %shifted, i32 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g)
  ret i32 0
}
