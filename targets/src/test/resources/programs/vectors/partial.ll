; Partial sums, the last active lane, and splices.
@format = private constant [13 x i8] c"%d %d %d %d\0A\00"
@numbers = global <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 50, i32 60, i32 70, i32 80>
declare i32 @printf(ptr, ...)

define void @show(<4 x i32> %v) {
  %a = extractelement <4 x i32> %v, i32 0
  %b = extractelement <4 x i32> %v, i32 1
  %c = extractelement <4 x i32> %v, i32 2
  %d = extractelement <4 x i32> %v, i32 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

define i32 @lastBelow(<4 x i32> %v, <4 x i32> %limits) {
  %below = icmp ult <4 x i32> %v, %limits
  %last = call i32 @llvm.experimental.vector.extract.last.active(<4 x i32> %v, <4 x i1> %below, i32 -1)
  ret i32 %last
}

define i32 @main() {
  %all = load <8 x i32>, ptr @numbers
  %low = call <4 x i32> @llvm.vector.extract(<8 x i32> %all, i64 0)
  %high = call <4 x i32> @llvm.vector.extract(<8 x i32> %all, i64 4)

  ; prints: 52 64 76 88
  %sums = call <4 x i32> @llvm.vector.partial.reduce.add(<4 x i32> %low, <8 x i32> %all)
  call void @show(<4 x i32> %sums)

  ; prints: 51 62 73 84
  %floats = sitofp <8 x i32> %all to <8 x float>
  %floatSums = call <4 x float> @llvm.vector.partial.reduce.fadd(<4 x float> zeroinitializer, <8 x float> %floats)
  %whole = fptosi <4 x float> %floatSums to <4 x i32>
  call void @show(<4 x i32> %whole)

  ; prints: 2 3 4 50
  %left = call <4 x i32> @llvm.vector.splice.left(<4 x i32> %low, <4 x i32> %high, i32 1)
  call void @show(<4 x i32> %left)

  ; prints: 4 50 60 70
  %right = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %low, <4 x i32> %high, i32 1)
  call void @show(<4 x i32> %right)

  ; prints: -1 50 70 80
  %a = call i32 @lastBelow(<4 x i32> %high, <4 x i32> splat (i32 50))
  %b = call i32 @lastBelow(<4 x i32> %high, <4 x i32> splat (i32 51))
  %c = call i32 @lastBelow(<4 x i32> %high, <4 x i32> splat (i32 71))
  %d = call i32 @lastBelow(<4 x i32> %high, <4 x i32> splat (i32 99))
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret i32 0
}
