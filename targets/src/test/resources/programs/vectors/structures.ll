; Fields of an array of structures are parted and joined by zips and unzips, without tables.
; prints: 6765206b20549f6f6d642c616b622068
; prints: 66ff206f209f2c20a9f07a78c32e746e
; aarch64-not: tbl
@format = private constant [14 x i8] c"%016lx%016lx\0A\00"
@bytes = global [64 x i8] c"Sphinx of black quartz, judge my vow.\F0\9F\FF\80 Then pack \C3\A9 five jugs", align 16

declare i32 @printf(ptr, ...)

define void @show(<16 x i8> %bytes) {
  %words = bitcast <16 x i8> %bytes to <2 x i64>
  %low = extractelement <2 x i64> %words, i32 0
  %high = extractelement <2 x i64> %words, i32 1
  call i32 (ptr, ...) @printf(ptr @format, i64 %high, i64 %low)
  ret void
}

define i32 @main() {
  %all = load <64 x i8>, ptr @bytes, align 16
  %third = shufflevector <64 x i8> %all, <64 x i8> poison, <16 x i32> <i32 2, i32 6, i32 10, i32 14, i32 18, i32 22,
      i32 26, i32 30, i32 34, i32 38, i32 42, i32 46, i32 50, i32 54, i32 58, i32 62>
  call void @show(<16 x i8> %third)
  %joined = shufflevector <64 x i8> %all, <64 x i8> poison, <16 x i32> <i32 4, i32 20, i32 36, i32 52, i32 5, i32 21,
      i32 37, i32 53, i32 6, i32 22, i32 38, i32 54, i32 7, i32 23, i32 39, i32 55>
  call void @show(<16 x i8> %joined)
  ret i32 0
}
