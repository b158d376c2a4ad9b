; An argument in memory that is aligned to 64 bytes lies on such a boundary, at any depth of the stack.
; targets: x86_64
; link: byval-overaligned.c
; prints: named 1, misaligned by 0
; prints: unnamed 1
; prints: named 1, misaligned by 0
; prints: unnamed 1
; prints: named 1, misaligned by 0
; prints: unnamed 1
; prints: named 1, misaligned by 0
; prints: unnamed 1

@line = global [8 x i64] [i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8], align 64

declare void @named(ptr byval([8 x i64]) align 64)
declare void @unnamed(i32, ...)

define void @pass() noinline {
  call void @named(ptr byval([8 x i64]) align 64 @line)
  call void (i32, ...) @unnamed(i32 1, ptr byval([8 x i64]) align 64 @line)
  ret void
}

define i32 @main() {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %pad = alloca [16 x i8], align 16
  store volatile i8 0, ptr %pad
  call void @pass()
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}
