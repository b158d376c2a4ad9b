; Address space 257 is relative to fs, whose first word is the thread pointer, and 256 to gs, whose base is 0.
; targets: x86_64
; prints: 1
; prints: 4004000000000000
; prints: fffffffffffffffe
; prints: 7
; prints: c
; prints: 70c
; prints: 707070707070707

@local = thread_local global [8 x i64] zeroinitializer, align 16
@plain = global [8 x i64] zeroinitializer
@length = global i64 13

define i32 @main() {
  %self = load ptr, ptr addrspace(257) null
  %thread = call ptr @llvm.thread.pointer.p0()
  %same = icmp eq ptr %self, %thread
  %a = zext i1 %same to i64
  call void @show(i64 %a)
  %place = ptrtoint ptr @local to i64
  %base = ptrtoint ptr %thread to i64
  %offset = sub i64 %place, %base
  %p = inttoptr i64 %offset to ptr addrspace(257)
  store <2 x double> <double 2.5, double 1.0>, ptr addrspace(257) %p
  %b = load i64, ptr @local
  call void @show(i64 %b)
  store i16 -2, ptr addrspace(257) %p
  %short = load i16, ptr addrspace(257) %p
  %c = sext i16 %short to i64
  call void @show(i64 %c)
  %length = load volatile i64, ptr @length
  call void @llvm.memset.p257.i64(ptr addrspace(257) %p, i8 7, i64 %length, i1 false)
  %old = atomicrmw add ptr addrspace(257) %p, i8 5 seq_cst
  %d = zext i8 %old to i64
  call void @show(i64 %d)
  %now = load atomic i8, ptr addrspace(257) %p seq_cst, align 1
  %e = zext i8 %now to i64
  call void @show(i64 %e)
  %number = ptrtoint ptr @plain to i64
  %q = inttoptr i64 %number to ptr addrspace(256)
  call void @llvm.memcpy.p256.p257.i64(ptr addrspace(256) %q, ptr addrspace(257) %p, i64 %length, i1 false)
  %first = load i16, ptr @plain
  %f = zext i16 %first to i64
  call void @show(i64 %f)
  %g = load i64, ptr getelementptr (i8, ptr @plain, i64 3), align 1
  call void @show(i64 %g)
  ret i32 0
}

@line = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @line, i64 %value)
  ret void
}
