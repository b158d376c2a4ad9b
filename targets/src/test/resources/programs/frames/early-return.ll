; The prologue comes after the test for an early return, and the unwinder still steps through the frame.
; riscv64: descend:[^@]*?beq[^@]*?sd ra
; aarch64: descend:[^@]*?cbn?z[^@]*?x30, \[sp[^@]*?_Unwind_Backtrace
; x86_64: descend:[^@]*?test[^@]*?push
; prints: 15 5

@format = private constant [7 x i8] c"%d %d\0A\00"
@frames = internal global i32 0

declare i32 @printf(ptr, ...)
declare i32 @_Unwind_Backtrace(ptr, ptr)

define internal i32 @count(ptr %context, ptr %unused) {
  %old = load i32, ptr @frames
  %new = add i32 %old, 1
  store i32 %new, ptr @frames
  ret i32 0
}

define i32 @descend(i32 signext %n) noinline uwtable {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %deeper

deeper:
  store i32 0, ptr @frames
  call i32 @_Unwind_Backtrace(ptr @count, ptr null)
  %less = sub i32 %n, 1
  %rest = call i32 @descend(i32 signext %less)
  %sum = add i32 %rest, %n
  br label %exit

exit:
  %result = phi i32 [ 0, %entry ], [ %sum, %deeper ]
  ret i32 %result
}

define i32 @main() uwtable {
  call i32 @_Unwind_Backtrace(ptr @count, ptr null)
  %outer = load i32, ptr @frames
  %sum = call i32 @descend(i32 signext 5)
  %inner = load i32, ptr @frames
  %depth = sub i32 %inner, %outer
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum, i32 %depth)
  ret i32 0
}
