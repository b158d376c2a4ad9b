; Every use of a frozen value sees the same bits, though a call in between changes the registers.
; prints: 0 0 0 0

@format = private constant [13 x i8] c"%d %d %d %d\0A\00"
@before = global i64 0
@seed = global i64 7

declare i32 @printf(ptr, ...)

define i64 @scramble(i64 %a, i64 %b, i64 %c, i64 %d, double %x, double %y) noinline {
  %sum = add i64 %a, %d
  ret i64 %sum
}

define void @remember(i64 %value) noinline {
  store volatile i64 %value, ptr @before
  %n = load volatile i64, ptr @seed
  %next = mul i64 %n, -77
  store volatile i64 %next, ptr @seed
  %x = sitofp i64 %next to double
  call i64 @scramble(i64 %next, i64 %next, i64 %next, i64 %next, double %x, double %x)
  ret void
}

define i32 @changed(i64 %value) noinline {
  %before = load volatile i64, ptr @before
  %differs = icmp ne i64 %value, %before
  %result = zext i1 %differs to i32
  ret i32 %result
}

define i32 @lane(i64 %x) noinline {
  %partial = insertelement <2 x i64> poison, i64 %x, i32 0
  %frozen = freeze <2 x i64> %partial
  %first = extractelement <2 x i64> %frozen, i32 1
  call void @remember(i64 %first)
  %second = extractelement <2 x i64> %frozen, i32 1
  %result = call i32 @changed(i64 %second)
  ret i32 %result
}

define i32 @merged(i1 %c) noinline optsize {
entry:
  br i1 %c, label %side, label %join
side:
  call void @remember(i64 1)
  br label %join
join:
  %nothing = phi i64 [ undef, %entry ], [ poison, %side ]
  %frozen = freeze i64 %nothing
  call void @remember(i64 %frozen)
  %result = call i32 @changed(i64 %frozen)
  ret i32 %result
}

define i32 @narrowed() noinline {
  %cell = alloca i64
  %nothing = load i64, ptr %cell
  %low = trunc i64 %nothing to i32
  %frozen = freeze i32 %low
  %first = zext i32 %frozen to i64
  call void @remember(i64 %first)
  br label %later
later:
  %second = zext i32 %frozen to i64
  %result = call i32 @changed(i64 %second)
  ret i32 %result
}

define i32 @counted(i64 %zero) noinline {
  %count = call i64 @llvm.ctlz.i64(i64 %zero, i1 true)
  %frozen = freeze i64 %count
  call void @remember(i64 %frozen)
  %seen = load volatile i64, ptr @before
  %high.seen = lshr i64 %seen, 7
  %high = lshr i64 %frozen, 7
  %differs = icmp ne i64 %high, %high.seen
  %result = zext i1 %differs to i32
  ret i32 %result
}

define i32 @main() {
  %a = call i32 @lane(i64 5)
  %b = call i32 @merged(i1 true)
  %c = call i32 @narrowed()
  %d = call i32 @counted(i64 0)
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret i32 0
}
