; !kcfi_type and !func_sanitize put their words before the function, where checked callers read them.
; prints: 1234 5678

@format = private constant [7 x i8] c"%d %d\0A\00"

declare i32 @printf(ptr, ...)

define void @first() {
  ret void
}

define void @typed() !kcfi_type !1 {
  ret void
}

define void @sanitized() !func_sanitize !2 {
  ret void
}

define i32 @main() {
  %type = load volatile i32, ptr getelementptr (i8, ptr @typed, i64 -4), align 2
  %hash = load volatile i32, ptr getelementptr (i8, ptr @sanitized, i64 -4), align 2
  call i32 (ptr, ...) @printf(ptr @format, i32 %type, i32 %hash)
  ret i32 0
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"kcfi", i32 1}
!1 = !{i32 1234}
!2 = !{i32 -1056584962, i32 5678}
