; Objects on the stack, and the intrinsics that look at frames.
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare ptr @llvm.frameaddress.p0(i32)
declare ptr @llvm.returnaddress(i32)
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)

define void @show_equal(ptr %a, ptr %b) noinline {
  %equal = icmp eq ptr %a, %b
  %value = zext i1 %equal to i64
  call void @show(i64 %value)
  ret void
}

define void @fill(ptr %object, i8 %byte, i64 %size) noinline {
  call void @llvm.memset.p0.i64(ptr %object, i8 %byte, i64 %size, i1 false)
  ret void
}

; %kept is alive around the loop, although no path from its start in this pass reaches %late.
define void @lifetimes() {
entry:
  %kept = alloca [64 x i8]
  %late = alloca [64 x i8]
  br label %loop
loop:
  %first = phi i1 [ true, %entry ], [ false, %start ]
  br i1 %first, label %start, label %finish
finish:
  call void @llvm.lifetime.start.p0(ptr %late)
  call void @fill(ptr %late, i8 2, i64 64)
  call void @llvm.lifetime.end.p0(ptr %late)
  %byte = load i8, ptr %kept
  %value = zext i8 %byte to i64
  call void @show(i64 %value)
  call void @llvm.lifetime.end.p0(ptr %kept)
  ret void
start:
  call void @llvm.lifetime.start.p0(ptr %kept)
  call void @fill(ptr %kept, i8 1, i64 64)
  br label %loop
}

; x86_64: disjoint:
; x86_64: (sub\w* \$|add\w* \$-)10\d\d, %rsp
define void @disjoint() {
  %a = alloca [1000 x i8]
  %b = alloca [900 x i8]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @fill(ptr %a, i8 1, i64 1000)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @fill(ptr %b, i8 2, i64 900)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

define void @probed(i64 %size) "probe-stack"="inline-asm" {
  %object = alloca i8, i64 %size, align 256
  call void @fill(ptr %object, i8 3, i64 %size)
  %address = ptrtoint ptr %object to i64
  %misalignment = and i64 %address, 255
  %byte = load i8, ptr %object
  %value = zext i8 %byte to i64
  %sum = add i64 %value, %misalignment
  call void @show(i64 %sum)
  ret void
}

define void @inner(ptr %frame, ptr %return) noinline {
  %outer.frame = call ptr @llvm.frameaddress.p0(i32 1)
  %outer.return = call ptr @llvm.returnaddress(i32 1)
  call void @show_equal(ptr %frame, ptr %outer.frame)
  call void @show_equal(ptr %return, ptr %outer.return)
  ret void
}

define void @outer() noinline {
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  %return = call ptr @llvm.returnaddress(i32 0)
  call void @inner(ptr %frame, ptr %return)
  ret void
}

@state = global [128 x i64] zeroinitializer, align 16

define void @__stack_chk_fail() {
  call void @longjmp(ptr @state, i32 5)
  unreachable
}

define void @protected(i64 %size) sspstrong noinline {
  %buffer = alloca [16 x i8]
  call void @fill(ptr %buffer, i8 65, i64 %size)
  ret void
}

define i32 @main() {
  ; prints: 1
  call void @lifetimes()
  call void @disjoint()
  ; prints: 3
  call void @probed(i64 100000)
  ; prints: 1
  ; prints: 1
  call void @outer()
  ; prints: 0
  ; prints: 5
  %jumped = call i32 @_setjmp(ptr @state)
  call void @protected(i64 16)
  %value = zext i32 %jumped to i64
  call void @show(i64 %value)
  %again = icmp ne i32 %jumped, 0
  br i1 %again, label %done, label %overflow
overflow:
  call void @protected(i64 40)
  br label %done
done:
  ret i32 0
}
