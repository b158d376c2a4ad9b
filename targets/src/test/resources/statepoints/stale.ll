; What the allocation's checker must accept: nothing moves past a statepoint, and harmless stale uses are allowed.
declare void @collect()

define i1 @compared_before_patchable_bytes(ptr addrspace(1) %a, ptr addrspace(1) %b) gc "statepoint-example" {
  %same = icmp eq ptr addrspace(1) %a, %b
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 8, ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %a) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  br i1 %same, label %yes, label %no
yes:
  store i8 0, ptr addrspace(1) %moved
  ret i1 true
no:
  ret i1 false
}

define i1 @compared_with_null_afterwards(ptr addrspace(1) %a) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0)
  %absent = icmp eq ptr addrspace(1) %a, null
  ret i1 %absent
}

define ptr addrspace(1) @made_from_null(i64 %offset) gc "statepoint-example" {
  %address = getelementptr i8, ptr addrspace(1) null, i64 %offset
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0)
  ret ptr addrspace(1) %address
}
