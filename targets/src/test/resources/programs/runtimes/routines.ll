; Element-wise transfers and deoptimisation call the runtime. A copy that may collect passes bases and offsets.
; flags: -rewrite-statepoints-for-gc
; prints: fill 200 8
; prints: move 4 16
; prints: copy 8 24
; prints: safepoint 8 16
; prints: deoptimize 5 0
; prints: result 42 0
@area = global [8 x i64] zeroinitializer
@format = private constant [10 x i8] c"%s %d %d\0A\00"
@fill = private constant [5 x i8] c"fill\00"
@move = private constant [5 x i8] c"move\00"
@copy = private constant [5 x i8] c"copy\00"
@safepoint = private constant [10 x i8] c"safepoint\00"
@deoptimize = private constant [11 x i8] c"deoptimize\00"
@result = private constant [7 x i8] c"result\00"
declare i32 @printf(ptr, ...)
declare i32 @llvm.experimental.deoptimize.i32(...)

define void @show(ptr %what, i64 %first, i64 %second) {
  %a = trunc i64 %first to i32
  %b = trunc i64 %second to i32
  call i32 (ptr, ...) @printf(ptr @format, ptr %what, i32 %a, i32 %b)
  ret void
}

define void @__llvm_memset_element_unordered_atomic_2(ptr %to, i8 zeroext %value, i64 %bytes) {
  %wide = zext i8 %value to i64
  call void @show(ptr @fill, i64 %wide, i64 %bytes)
  ret void
}

define void @__llvm_memmove_element_unordered_atomic_4(ptr %to, ptr %from, i64 %bytes) {
  call void @show(ptr @move, i64 4, i64 %bytes)
  ret void
}

define void @__llvm_memcpy_element_unordered_atomic_8(ptr %to, ptr %from, i64 %bytes) {
  call void @show(ptr @copy, i64 8, i64 %bytes)
  ret void
}

define void @__llvm_memcpy_element_unordered_atomic_safepoint_8(ptr %to, i64 %toOffset, ptr %from, i64 %fromOffset, i64 %bytes) {
  call void @show(ptr @safepoint, i64 %toOffset, i64 %fromOffset)
  ret void
}

define i32 @__llvm_deoptimize(i64 %reason) {
  call void @show(ptr @deoptimize, i64 %reason, i64 0)
  ret i32 42
}

define i32 @managed(ptr addrspace(1) %object) gc "statepoint-example" {
  %to = getelementptr i8, ptr addrspace(1) %object, i64 8
  %from = getelementptr i8, ptr addrspace(1) %object, i64 16
  call void @llvm.memcpy.element.unordered.atomic.p1.p1.i64(ptr addrspace(1) align 8 %to, ptr addrspace(1) align 8 %from, i64 24, i32 8) "gc-leaf-function"
  call void @llvm.memcpy.element.unordered.atomic.p1.p1.i64(ptr addrspace(1) align 8 %to, ptr addrspace(1) align 8 %from, i64 8, i32 8)
  %result = call i32 (...) @llvm.experimental.deoptimize.i32(i64 5) [ "deopt"(ptr addrspace(1) %object) ]
  ret i32 %result
}

define i32 @main() {
  call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 2 @area, i8 200, i32 8, i32 2)
  call void @llvm.memmove.element.unordered.atomic.p0.p0.i64(ptr align 4 @area, ptr align 4 @area, i64 16, i32 4)
  %result = call i32 @managed(ptr addrspace(1) addrspacecast (ptr @area to ptr addrspace(1)))
  %wide = zext i32 %result to i64
  call void @show(ptr @result, i64 %wide, i64 0)
  ret i32 0
}
