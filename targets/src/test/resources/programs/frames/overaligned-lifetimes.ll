; Over-aligned objects whose lifetimes never overlap share one slot, so the frame fits the stack.
; prints: 12

@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define void @touch(ptr %p) noinline {
  store volatile i8 1, ptr %p
  ret void
}

define i32 @main() {
  %a0 = alloca [1048576 x i8], align 32
  %a1 = alloca [1048576 x i8], align 32
  %a2 = alloca [1048576 x i8], align 32
  %a3 = alloca [1048576 x i8], align 32
  %a4 = alloca [1048576 x i8], align 32
  %a5 = alloca [1048576 x i8], align 32
  %a6 = alloca [1048576 x i8], align 32
  %a7 = alloca [1048576 x i8], align 32
  %a8 = alloca [1048576 x i8], align 32
  %a9 = alloca [1048576 x i8], align 32
  %a10 = alloca [1048576 x i8], align 32
  %a11 = alloca [1048576 x i8], align 32
  call void @llvm.lifetime.start.p0(ptr %a0)
  call void @touch(ptr %a0)
  call void @llvm.lifetime.end.p0(ptr %a0)
  call void @llvm.lifetime.start.p0(ptr %a1)
  call void @touch(ptr %a1)
  call void @llvm.lifetime.end.p0(ptr %a1)
  call void @llvm.lifetime.start.p0(ptr %a2)
  call void @touch(ptr %a2)
  call void @llvm.lifetime.end.p0(ptr %a2)
  call void @llvm.lifetime.start.p0(ptr %a3)
  call void @touch(ptr %a3)
  call void @llvm.lifetime.end.p0(ptr %a3)
  call void @llvm.lifetime.start.p0(ptr %a4)
  call void @touch(ptr %a4)
  call void @llvm.lifetime.end.p0(ptr %a4)
  call void @llvm.lifetime.start.p0(ptr %a5)
  call void @touch(ptr %a5)
  call void @llvm.lifetime.end.p0(ptr %a5)
  call void @llvm.lifetime.start.p0(ptr %a6)
  call void @touch(ptr %a6)
  call void @llvm.lifetime.end.p0(ptr %a6)
  call void @llvm.lifetime.start.p0(ptr %a7)
  call void @touch(ptr %a7)
  call void @llvm.lifetime.end.p0(ptr %a7)
  call void @llvm.lifetime.start.p0(ptr %a8)
  call void @touch(ptr %a8)
  call void @llvm.lifetime.end.p0(ptr %a8)
  call void @llvm.lifetime.start.p0(ptr %a9)
  call void @touch(ptr %a9)
  call void @llvm.lifetime.end.p0(ptr %a9)
  call void @llvm.lifetime.start.p0(ptr %a10)
  call void @touch(ptr %a10)
  call void @llvm.lifetime.end.p0(ptr %a10)
  call void @llvm.lifetime.start.p0(ptr %a11)
  call void @touch(ptr %a11)
  call void @llvm.lifetime.end.p0(ptr %a11)
  call i32 (ptr, ...) @printf(ptr @format, i32 12)
  ret i32 0
}
