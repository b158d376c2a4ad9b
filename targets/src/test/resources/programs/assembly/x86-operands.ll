; High bytes, the x87 stack, Intel syntax, comments and reserved registers in inline assembly.
; targets: x86_64
; prints: 12
; prints: 304
; prints: 3412
; prints: a
; prints: 2a
; prints: 5
; prints: 3
; prints: 2a
; prints: 63
; prints: 2b
; prints: 7
; prints: 1
; prints: 4d

module asm "// a comment of the module's own"

@cells = internal global [2 x i64] [i64 40, i64 99]

define void @bytes() {
  %byte = call i8 asm "movw $$0x1234, %ax", "={ah}"()
  %wide = zext i8 %byte to i64
  call void @show(i64 %wide)
  %both = call { i8, i8 } asm "divb $3", "={al},={ah},{ax},q,~{flags}"(i16 23, i8 5)
  %quotient = extractvalue { i8, i8 } %both, 0
  %remainder = extractvalue { i8, i8 } %both, 1
  %joined = call i16 asm "movw %cx, $0", "=r,{ch},{cl}"(i8 %remainder, i8 %quotient)
  %joined.wide = zext i16 %joined to i64
  call void @show(i64 %joined.wide)
  %moved = call i16 asm "movb $1, %dh; movb $$0x12, %dl", "=&{dx},{bh}"(i8 52)
  %moved.wide = zext i16 %moved to i64
  call void @show(i64 %moved.wide)
  ret void
}

; It runs more often than the stack has places, so anything left there would show.
define void @stack() {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %ten = sitofp i32 10 to x86_fp80
  %log = call x86_fp80 asm sideeffect "fyl2x", "={st},0,{st(1)},~{st(1)}"(x86_fp80 0xK40098000000000000000, x86_fp80 %ten)
  %root = call x86_fp80 asm sideeffect "fsqrt", "={st},0"(x86_fp80 %log)
  %sum = call double asm sideeffect "fadd $2, $0", "=t,0,f"(double 40.0, float 2.0)
  %pair = call { float, double } asm sideeffect "fxch", "=t,=u,0,1"(float 3.0, double 5.0)
  call void asm sideeffect "fstp %st(0)", "{st},~{st}"(double 1.0)
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 12
  br i1 %more, label %loop, label %done
done:
  %a = fptosi x86_fp80 %root to i64
  call void @show(i64 %a)
  %b = fptosi double %sum to i64
  call void @show(i64 %b)
  %top = extractvalue { float, double } %pair, 0
  %c = fptosi float %top to i64
  call void @show(i64 %c)
  %below = extractvalue { float, double } %pair, 1
  %d = fptosi double %below to i64
  call void @show(i64 %d)
  ret void
}

define void @syntax() {
  %a = call i64 asm sideeffect inteldialect "mov $0, qword ptr $1\0Aadd $0, 2", "=r,*m,~{flags}"(ptr elementtype(i64) @cells)
  call void @show(i64 %a)
  %b = call i64 asm sideeffect "movq ${1:H}, $0", "=r,*m"(ptr elementtype([2 x i64]) @cells)
  call void @show(i64 %b)
  %c = call i64 asm "leaq ($1,$1,2), $0 // thrice; \22\0A// a line of its own\0Aincq $0", "=r,r,~{flags}"(i64 14)
  call void @show(i64 %c)
  %d = call i64 asm "movq $$2f-1f, $0\0Ajmp 2f\0A1: .ascii \22a\5C\22//bcd\22\0A2:", "=r"()
  call void @show(i64 %d)
  ret void
}

define void @reserved(i64 %size) "frame-pointer"="all" {
  %cell = alloca i64, i64 %size
  %stack = call ptr asm "", "={rsp}"()
  %below = icmp ule ptr %stack, %cell
  %a = zext i1 %below to i64
  call void @show(i64 %a)
  %b = call i64 asm sideeffect "leaq ${2:P}($1), $0", "=r,{rbp},i"(i64 70, i64 7)
  call void asm sideeffect "xorl %ebp, %ebp", "~{rbp},~{flags}"()
  call void @show(i64 %b)
  ret void
}

define i32 @main() "frame-pointer"="non-leaf" {
  call void asm sideeffect "xorl %ebp, %ebp", "~{rbp},~{flags}"()
  call void @bytes()
  call void @stack()
  call void @syntax()
  call void @reserved(i64 3)
  ret i32 0
}

@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @line, i64 %value)
  ret void
}
