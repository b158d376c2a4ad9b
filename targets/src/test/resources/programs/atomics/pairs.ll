; Atomics on two words need no library.
; targets: x86_64 aarch64
; prints: 1
; prints: 0
; prints: 0
; prints: 1
; prints: 9
; prints: 7

@pair = global i128 0, align 16

define void @show_both(i128 %value) {
  %shifted = lshr i128 %value, 64
  %high = trunc i128 %shifted to i64
  %low = trunc i128 %value to i64
  call void @show(i64 %high)
  call void @show(i64 %low)
  ret void
}

define i32 @main() "target-features"="+cx16" {
  store atomic i128 18446744073709551615, ptr @pair seq_cst, align 16
  atomicrmw add ptr @pair, i128 1 seq_cst, align 16
  %miss = cmpxchg ptr @pair, i128 0, i128 5 seq_cst seq_cst, align 16
  %found = extractvalue { i128, i1 } %miss, 0
  call void @show_both(i128 %found)
  %missed = extractvalue { i128, i1 } %miss, 1
  %a = zext i1 %missed to i64
  call void @show(i64 %a)
  %hit = cmpxchg ptr @pair, i128 %found, i128 166020696663385964551 seq_cst seq_cst, align 16
  %succeeded = extractvalue { i128, i1 } %hit, 1
  %b = zext i1 %succeeded to i64
  call void @show(i64 %b)
  %now = load atomic i128, ptr @pair acquire, align 16
  call void @show_both(i128 %now)
  ret i32 0
}

@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @line, i64 %value)
  ret void
}
