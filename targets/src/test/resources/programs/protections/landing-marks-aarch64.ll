; Functions that ask for branch targets or a signed return address start with bti c or paciasp.
; prints: d503245f d503233f
; targets: aarch64

@format = private constant [7 x i8] c"%x %x\0A\00"

declare i32 @printf(ptr, ...)

define void @marked() "branch-target-enforcement" {
  ret void
}

define void @signed() "sign-return-address"="all" {
  ret void
}

define i32 @main() {
  %mark = load volatile i32, ptr @marked
  %sign = load volatile i32, ptr @signed
  call i32 (ptr, ...) @printf(ptr @format, i32 %mark, i32 %sign)
  ret i32 0
}
