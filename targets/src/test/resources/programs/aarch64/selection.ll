; Shapes that one AArch64 instruction covers.
; targets: aarch64
; prints: fffffffffffffff9
; prints: 100000002
; prints: fffffff7ffffffe3
; prints: fffffffdabf423ff
; prints: 3
; prints: 10000000001
; prints: aaaaaaaaaaaaaaab
; prints: fedcba9876543211
; prints: ffffffff00000001
; prints: 1
; prints: 0
; prints: 2a
; prints: 7bff
@format = private constant [5 x i8] c"%lx\0A\00"
@words = global [20000 x i32] zeroinitializer

declare i32 @printf(ptr, ...)

; aarch64: ldrsw x\d+, \[x0, w1, sxtw #2\]
define i64 @indexed(ptr %base, i32 %index) {
  %address = getelementptr i32, ptr %base, i32 %index
  %word = load i32, ptr %address
  %wide = sext i32 %word to i64
  ret i64 %wide
}

; aarch64: add (x\d+), x0, #69632\s+str w1, \[\1, #368\]\s+str w2, \[\1, #376\]
define void @far(ptr %base, i32 %a, i32 %b) {
  %first = getelementptr i8, ptr %base, i64 70000
  store i32 %a, ptr %first
  %second = getelementptr i8, ptr %base, i64 70008
  store i32 %b, ptr %second
  ret void
}

; An element's address is computed once, and not again inside the access to its first field.
; aarch64: add (x\d+), x0, x1, lsl #4\s+ldp x\d+, x\d+, \[\1, #0\]
define i64 @fields(ptr %base, i64 %index) {
  %first = getelementptr { i64, i64 }, ptr %base, i64 %index
  %second = getelementptr i8, ptr %first, i64 8
  %a = load i64, ptr %first
  %b = load i64, ptr %second
  %sum = add i64 %a, %b
  ret i64 %sum
}

; aarch64: bic x\d+, x0, x1, lsr #7
; aarch64: sub x0, x\d+, w2, uxtw #3
define i64 @operands(i64 %a, i64 %b, i32 %c) {
  %shifted = lshr i64 %b, 7
  %inverted = xor i64 %shifted, -1
  %masked = and i64 %a, %inverted
  %wide = zext i32 %c to i64
  %scaled = shl i64 %wide, 3
  %difference = sub i64 %masked, %scaled
  ret i64 %difference
}

; aarch64: ubfx x\d+, x0, #5, #11
; aarch64: smaddl x0, w1, w2, x\d+
define i64 @field(i64 %a, i32 %b, i32 %c) {
  %shifted = lshr i64 %a, 5
  %field = and i64 %shifted, 2047
  %left = sext i32 %b to i64
  %right = sext i32 %c to i64
  %product = mul i64 %left, %right
  %sum = add i64 %product, %field
  ret i64 %sum
}

; aarch64: cmn x0, #5\s+csinc x0, x1, x2, ge
define i64 @choice(i64 %a, i64 %b, i64 %c) {
  %less = icmp slt i64 %a, -5
  %next = add i64 %c, 1
  %chosen = select i1 %less, i64 %next, i64 %b
  ret i64 %chosen
}

; aarch64: tbn?z x0, #40,
define i64 @bit(i64 %a) {
  %bit = and i64 %a, 1099511627776
  %clear = icmp eq i64 %bit, 0
  br i1 %clear, label %no, label %yes
yes:
  call void @show(i64 %a)
  ret i64 1
no:
  ret i64 0
}

; A repeating constant needs one patch, and a negative one is not mistaken for a single halfword.
; aarch64: mov x0, #-6148914691236517206\s+movk x0, #43691, lsl #0
define void @constants() {
  call void @show(i64 -6148914691236517205)
  call void @show(i64 -81985529216486895)
  call void @show(i64 -4294967295)
  ret void
}

; aarch64: smull (x(\d+)), w0, w1\s+cmp \1, w\2, sxtw
define i64 @overflows(i32 %a, i32 %b) {
  %pair = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %a, i32 %b)
  %overflow = extractvalue { i32, i1 } %pair, 1
  %result = zext i1 %overflow to i64
  ret i64 %result
}

; aarch64: stlr x1, \[x0\]\s+ldar x0, \[x0\]
; aarch64-not: dmb
define i64 @ordered(ptr %cell, i64 %a) {
  store atomic i64 %a, ptr %cell seq_cst, align 8
  %seen = load atomic i64, ptr %cell seq_cst, align 8
  ret i64 %seen
}

; aarch64: fcvt h\d+, d0
define i64 @halved(double %a) {
  %half = fptrunc double %a to half
  %bits = bitcast half %half to i16
  %result = zext i16 %bits to i64
  ret i64 %result
}

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define i32 @main() {
  %cell = alloca i64
  call void @far(ptr @words, i32 -7, i32 9)
  %1 = call i64 @indexed(ptr getelementptr (i8, ptr @words, i64 70012), i32 -3)
  call void @show(i64 %1)
  %2 = call i64 @fields(ptr @words, i64 4375)
  call void @show(i64 %2)
  %3 = call i64 @operands(i64 -1, i64 4660, i32 -1)
  call void @show(i64 %3)
  %4 = call i64 @field(i64 -1, i32 -100000, i32 100000)
  call void @show(i64 %4)
  %5 = call i64 @choice(i64 -6, i64 1, i64 2)
  call void @show(i64 %5)
  call i64 @bit(i64 1099511627777)
  call i64 @bit(i64 1)
  call void @constants()
  %8 = call i64 @overflows(i32 65536, i32 32768)
  call void @show(i64 %8)
  %9 = call i64 @overflows(i32 -65536, i32 32768)
  call void @show(i64 %9)
  %10 = call i64 @ordered(ptr %cell, i64 42)
  call void @show(i64 %10)
  %11 = call i64 @halved(double 65519.0)
  call void @show(i64 %11)
  ret i32 0
}
