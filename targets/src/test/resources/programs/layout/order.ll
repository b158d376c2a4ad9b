; A loop that tests at the top is turned to test at the bottom, and the unlikely call comes after the return.
; riscv64: (?s)triangle:.*\sret.*\sputs.*main:
; aarch64: (?s)triangle:.*\sret.*\sputs.*main:
; x86_64: (?s)triangle:.*\sret.*\sputs.*main:
; prints: seven
; prints: 45

@format = private constant [4 x i8] c"%d\0A\00"
@seven = private constant [6 x i8] c"seven\00"

declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define i32 @triangle(i32 %n) noinline {
entry:
  br label %test

test:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %sum = phi i32 [ 0, %entry ], [ %more, %step ]
  %go = icmp slt i32 %i, %n
  br i1 %go, label %body, label %exit

body:
  %rare = icmp eq i32 %i, 7
  br i1 %rare, label %report, label %step, !prof !0

report:
  call i32 @puts(ptr @seven)
  br label %step

step:
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  br label %test

exit:
  ret i32 %sum
}

define void @spin() {
entry:
  br label %here

here:
  br label %there

there:
  br label %here
}

define i32 @main() {
  %sum = call i32 @triangle(i32 10)
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum)
  ret i32 0
}

!0 = !{!"branch_weights", i32 1, i32 2000}
