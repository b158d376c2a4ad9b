; References in allocas that stay in memory, for the collector in examples/gc. Each allocation moves every object.
%pair = type { i64, ptr addrspace(1), [2 x ptr addrspace(1)] }

@label = private constant [4 x i8] c"sum\00"
@state = global [128 x i64] zeroinitializer, align 16

declare ptr addrspace(1) @gc_allocate(i32, i32)
declare void @print_number(ptr, i64) "gc-leaf-function"
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn

define void @box_into(ptr %place, i64 %value) noinline gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_allocate(i32 0, i32 1)
  store i64 %value, ptr addrspace(1) %box
  store ptr addrspace(1) %box, ptr %place
  ret void
}

define i64 @unbox(ptr %place) noinline gc "statepoint-example" {
  call ptr addrspace(1) @gc_allocate(i32 0, i32 3)
  %box = load ptr addrspace(1), ptr %place
  %value = load i64, ptr addrspace(1) %box
  ret i64 %value
}

define void @escaping(i64 %index) noinline gc "statepoint-example" {
  call ptr addrspace(1) @gc_allocate(i32 0, i32 1)
  %pair = alloca %pair
  %scratch = alloca [4 x i64]
  call void @llvm.lifetime.start.p0(ptr %scratch)
  store volatile <2 x i64> <i64 -8, i64 -8>, ptr %scratch, align 8
  call ptr addrspace(1) @gc_allocate(i32 0, i32 1)
  call void @llvm.lifetime.end.p0(ptr %scratch)
  call void @llvm.lifetime.start.p0(ptr %pair)
  store i64 -8, ptr %pair
  %first = getelementptr %pair, ptr %pair, i32 0, i32 1
  %second = getelementptr %pair, ptr %pair, i32 0, i32 2, i64 %index
  call void @box_into(ptr %first, i64 40)
  call void @box_into(ptr %second, i64 2)
  %a = call i64 @unbox(ptr %first)
  %b = call i64 @unbox(ptr %second)
  %sum = add i64 %a, %b
  call void @print_number(ptr @label, i64 %sum)
  call void @llvm.lifetime.end.p0(ptr %pair)
  ret void
}

define void @jumping() noinline gc "statepoint-example" {
entry:
  %cell = alloca ptr addrspace(1)
  %box = call ptr addrspace(1) @gc_allocate(i32 0, i32 1)
  store i64 7, ptr addrspace(1) %box
  store ptr addrspace(1) %box, ptr %cell
  %round = call i32 @_setjmp(ptr @state)
  %first = icmp eq i32 %round, 0
  br i1 %first, label %jump, label %back
jump:
  call ptr addrspace(1) @gc_allocate(i32 0, i32 5)
  call void @longjmp(ptr @state, i32 1)
  unreachable
back:
  %moved = load ptr addrspace(1), ptr %cell
  %value = load i64, ptr addrspace(1) %moved
  call void @print_number(ptr @label, i64 %value)
  ret void
}

define void @program() {
  call void @escaping(i64 1)
  call void @jumping()
  ret void
}
