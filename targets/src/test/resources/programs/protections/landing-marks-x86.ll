; With "cf-protection-branch", a function that can be called through a pointer starts with endbr64.
; prints: fa1e0ff3
; targets: x86_64

@format = private constant [4 x i8] c"%x\0A\00"

declare i32 @printf(ptr, ...)

define void @marked() {
  ret void
}

define i32 @main() {
  %first = load volatile i32, ptr @marked, align 1
  call i32 (ptr, ...) @printf(ptr @format, i32 %first)
  ret i32 0
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"cf-protection-branch", i32 1}
