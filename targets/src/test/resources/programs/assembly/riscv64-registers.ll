; Operands of inline assembly in reserved registers.
; targets: riscv64
; prints: 2e
; prints: 0

define i64 @linked(i64 %x) noinline {
  %r = call i64 asm "add $0, t6, t6 // twice", "={ra},{x31}"(i64 %x)
  ret i64 %r
}

define i32 @main() {
  %a = call i64 @linked(i64 23)
  call void @show(i64 %a)
  %read = call i64 asm "", "={tp}"()
  %pointer = call ptr @llvm.thread.pointer.p0()
  %known = ptrtoint ptr %pointer to i64
  %b = sub i64 %read, %known
  call void @show(i64 %b)
  ret i32 0
}

@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @line, i64 %value)
  ret void
}
