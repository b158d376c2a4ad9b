; An output of callbr is valid on every edge, and no operand shares a register with a clobber or an early output.
; targets: x86_64
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define i64 @negated(i64 %x) {
  %r = callbr i64 asm "negq $0; js ${2:l}", "=r,0,!i"(i64 %x) to label %positive [label %negative]
positive:
  ret i64 %r
negative:
  %tagged = mul i64 %r, 100
  ret i64 %tagged
}

define i64 @tripled(i64 %x) {
  %r = call i64 asm "xorl %eax, %eax; xorl %edi, %edi; addq $2, $0; addq $2, $0", "=&r,0,r,~{ax},~{di}"(i64 %x, i64 %x)
  ret i64 %r
}

define i64 @stored(i64 %x) {
  %cell = alloca i64
  call void asm "movq $1, $0", "=*r,m"(ptr elementtype(i64) %cell, i64 %x)
  %r = load i64, ptr %cell
  ret i64 %r
}

define i32 @main() {
  ; prints: 3
  %a = call i64 @negated(i64 -3)
  call void @show(i64 %a)
  ; prints: -400
  %b = call i64 @negated(i64 4)
  call void @show(i64 %b)
  ; prints: 15
  %c = call i64 @tripled(i64 5)
  call void @show(i64 %c)
  ; prints: 6
  %d = call i64 @stored(i64 6)
  call void @show(i64 %d)
  ret i32 0
}
