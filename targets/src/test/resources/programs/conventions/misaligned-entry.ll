; A function with "stackrealign" or alignstack aligns its objects and its calls, however it is entered, and still finds
; its stack arguments.
; targets: x86_64
; link: misaligned-entry.c
; prints: local 0, dynamic 0, call 0, argument 7
; prints: local 0, dynamic 0, call 0, argument 7

declare void @enter(ptr)
declare void @report(ptr, ptr, i64, i64)

define void @realigned([6 x i64] %registers, i64 %seventh) "stackrealign" {
  %local = alloca <2 x i64>, align 16
  %dynamic = alloca i8, i64 %seventh, align 16
  call void @report(ptr %local, ptr %dynamic, i64 16, i64 %seventh)
  ret void
}

define void @further([6 x i64] %registers, i64 %seventh) alignstack(64) {
  %local = alloca <2 x i64>, align 16
  %dynamic = alloca i8, i64 %seventh, align 16
  call void @report(ptr %local, ptr %dynamic, i64 64, i64 %seventh)
  ret void
}

define i32 @main() {
  call void @enter(ptr @realigned)
  call void @enter(ptr @further)
  ret i32 0
}
