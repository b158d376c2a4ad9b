; A persistent search tree: each insertion copies a path, so most nodes soon become garbage.
; References are pointers in address space 1. There is no statepoint here: -rewrite-statepoints-for-gc adds them.

%node = type { ptr addrspace(1), ptr addrspace(1), i64 } ; left, right, key

@size.label = private constant [5 x i8] c"size\00"
@sum.label = private constant [4 x i8] c"sum\00"

declare ptr addrspace(1) @gc_allocate(i32, i32)
declare void @print_number(ptr, i64) "gc-leaf-function"

define internal ptr addrspace(1) @node(ptr addrspace(1) %left, ptr addrspace(1) %right, i64 %key) gc "statepoint-example" {
  ; The collector may move %left and %right during this call.
  %new = call ptr addrspace(1) @gc_allocate(i32 2, i32 1)
  store ptr addrspace(1) %left, ptr addrspace(1) %new
  %right.field = getelementptr %node, ptr addrspace(1) %new, i32 0, i32 1
  store ptr addrspace(1) %right, ptr addrspace(1) %right.field
  %key.field = getelementptr %node, ptr addrspace(1) %new, i32 0, i32 2
  store i64 %key, ptr addrspace(1) %key.field
  ret ptr addrspace(1) %new
}

define internal ptr addrspace(1) @insert(ptr addrspace(1) %tree, i64 %key) gc "statepoint-example" {
entry:
  %empty = icmp eq ptr addrspace(1) %tree, null
  br i1 %empty, label %leaf, label %compare

leaf:
  %new = call ptr addrspace(1) @node(ptr addrspace(1) null, ptr addrspace(1) null, i64 %key)
  ret ptr addrspace(1) %new

compare:
  %key.field = getelementptr %node, ptr addrspace(1) %tree, i32 0, i32 2
  %here = load i64, ptr addrspace(1) %key.field
  %right.field = getelementptr %node, ptr addrspace(1) %tree, i32 0, i32 1
  %less = icmp slt i64 %key, %here
  %near.field = select i1 %less, ptr addrspace(1) %tree, ptr addrspace(1) %right.field
  %far.field = select i1 %less, ptr addrspace(1) %right.field, ptr addrspace(1) %tree
  %near = load ptr addrspace(1), ptr addrspace(1) %near.field
  ; %far.field points into the middle of %tree, and moves with it during this call.
  %grown = call ptr addrspace(1) @insert(ptr addrspace(1) %near, i64 %key)
  %far = load ptr addrspace(1), ptr addrspace(1) %far.field
  %left = select i1 %less, ptr addrspace(1) %grown, ptr addrspace(1) %far
  %right = select i1 %less, ptr addrspace(1) %far, ptr addrspace(1) %grown
  %copy = call ptr addrspace(1) @node(ptr addrspace(1) %left, ptr addrspace(1) %right, i64 %here)
  ret ptr addrspace(1) %copy
}

; The sum of %base + %weight * key over all nodes. It never allocates, so its calls need no records.
define internal i64 @total(ptr addrspace(1) %tree, i64 %base, i64 %weight) "gc-leaf-function" {
entry:
  %empty = icmp eq ptr addrspace(1) %tree, null
  br i1 %empty, label %none, label %some

none:
  ret i64 0

some:
  %fields = load %node, ptr addrspace(1) %tree
  %left = extractvalue %node %fields, 0
  %right = extractvalue %node %fields, 1
  %key = extractvalue %node %fields, 2
  %before = call i64 @total(ptr addrspace(1) %left, i64 %base, i64 %weight)
  %after = call i64 @total(ptr addrspace(1) %right, i64 %base, i64 %weight)
  %weighted = mul i64 %key, %weight
  %own = add i64 %weighted, %base
  %sides = add i64 %before, %after
  %all = add i64 %sides, %own
  ret i64 %all
}

; Inserts 1 to 1008 in the order of the powers of 11 modulo 1009.
define void @program() gc "statepoint-example" {
entry:
  br label %loop

loop:
  %tree = phi ptr addrspace(1) [ null, %entry ], [ %grown, %loop ]
  %key = phi i64 [ 1, %entry ], [ %next, %loop ]
  %grown = call ptr addrspace(1) @insert(ptr addrspace(1) %tree, i64 %key)
  %product = mul i64 %key, 11
  %next = urem i64 %product, 1009
  %again = icmp ne i64 %next, 1
  br i1 %again, label %loop, label %done

done:
  %size = call i64 @total(ptr addrspace(1) %grown, i64 1, i64 0)
  call void @print_number(ptr @size.label, i64 %size)
  %sum = call i64 @total(ptr addrspace(1) %grown, i64 0, i64 1)
  call void @print_number(ptr @sum.label, i64 %sum)
  ret void
}
