; Under "frame-pointer"="non-leaf", a leaf function leaves the frame pointer valid.
; prints: 1
; targets: x86_64

@format = private constant [4 x i8] c"%d\0A\00"
@cell = global i64 1
@seen = global i64 0

declare i32 @printf(ptr, ...)

define void @leaf() noinline "frame-pointer"="non-leaf" {
  %v0 = load volatile i64, ptr @cell
  %v1 = load volatile i64, ptr @cell
  %v2 = load volatile i64, ptr @cell
  %v3 = load volatile i64, ptr @cell
  %v4 = load volatile i64, ptr @cell
  %v5 = load volatile i64, ptr @cell
  %v6 = load volatile i64, ptr @cell
  %v7 = load volatile i64, ptr @cell
  %v8 = load volatile i64, ptr @cell
  %v9 = load volatile i64, ptr @cell
  %v10 = load volatile i64, ptr @cell
  %v11 = load volatile i64, ptr @cell
  %v12 = load volatile i64, ptr @cell
  %v13 = load volatile i64, ptr @cell
  %v14 = load volatile i64, ptr @cell
  %frame = call i64 asm sideeffect "movq %rbp, $0", "=r"()
  store volatile i64 %frame, ptr @seen
  store volatile i64 %v0, ptr @cell
  store volatile i64 %v1, ptr @cell
  store volatile i64 %v2, ptr @cell
  store volatile i64 %v3, ptr @cell
  store volatile i64 %v4, ptr @cell
  store volatile i64 %v5, ptr @cell
  store volatile i64 %v6, ptr @cell
  store volatile i64 %v7, ptr @cell
  store volatile i64 %v8, ptr @cell
  store volatile i64 %v9, ptr @cell
  store volatile i64 %v10, ptr @cell
  store volatile i64 %v11, ptr @cell
  store volatile i64 %v12, ptr @cell
  store volatile i64 %v13, ptr @cell
  store volatile i64 %v14, ptr @cell
  ret void
}

define i32 @main() "frame-pointer"="all" {
  call void @leaf()
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  %seen = load ptr, ptr @seen
  %same = icmp eq ptr %frame, %seen
  %result = zext i1 %same to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  ret i32 0
}
