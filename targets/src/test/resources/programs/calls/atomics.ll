; Narrow updates leave their neighbours alone, and wide or misaligned ones go through the library.
; link: -latomic
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

@bytes = global [4 x i8] [i8 1, i8 -1, i8 3, i8 4], align 4
@wide = global i128 18446744073709551615, align 16
@odd = global [24 x i8] zeroinitializer, align 16

define void @show_bytes() {
  %word = load atomic i32, ptr @bytes seq_cst, align 4
  %value = zext i32 %word to i64
  call void @show(i64 %value)
  ret void
}

define i32 @main() {
  %second = getelementptr i8, ptr @bytes, i64 1
  %half = getelementptr i8, ptr @bytes, i64 2
  ; prints: 67305729
  atomicrmw add ptr %second, i8 2 monotonic
  call void @show_bytes()
  ; prints: 131329
  atomicrmw and ptr %half, i16 2 acq_rel
  call void @show_bytes()
  ; prints: 196353
  atomicrmw min ptr %second, i8 -1 seq_cst
  call void @show_bytes()
  ; prints: 196353
  %failed = cmpxchg ptr %second, i8 7, i8 9 seq_cst seq_cst
  call void @show_bytes()
  ; prints: 133377
  %old = extractvalue { i8, i1 } %failed, 0
  cmpxchg ptr %second, i8 %old, i8 9 seq_cst seq_cst
  fence syncscope("singlethread") seq_cst
  call void @show_bytes()

  ; prints: 1
  atomicrmw add ptr @wide, i128 1 seq_cst
  %sum = load atomic i128, ptr @wide acquire, align 16
  %high = lshr i128 %sum, 64
  %carry = trunc i128 %high to i64
  call void @show(i64 %carry)

  ; prints: 42
  %astride = getelementptr i8, ptr @odd, i64 12
  store atomic i64 40, ptr %astride release, align 4
  atomicrmw or ptr %astride, i64 2 seq_cst, align 4
  %both = load i64, ptr %astride, align 4
  call void @show(i64 %both)
  ret i32 0
}
