; Statepoints of the kinds that break back ends, for the collector in examples/gc. Each allocation moves every object.
declare ptr addrspace(1) @gc_allocate(i32, i32)
declare void @print_number(ptr, i64)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.result.p1(token)
declare i64 @llvm.experimental.gc.result.i64(token)
declare [12 x i64] @llvm.experimental.gc.result.a12i64(token)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
declare i32 @__gxx_personality_v0(...)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
@_ZTIl = external constant ptr

@transition = constant [11 x i8] c"transition\00"
@nulls = constant [6 x i8] c"nulls\00"
@structs = constant [8 x i8] c"structs\00"
@loop = constant [5 x i8] c"loop\00"
@frame = constant [6 x i8] c"frame\00"

define ptr addrspace(1) @box(i64 %value) {
  %box = call ptr addrspace(1) @gc_allocate(i32 0, i32 1)
  store i64 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

define void @collect(i1 %throws) {
  call ptr addrspace(1) @box(i64 0)
  br i1 %throws, label %throw, label %done
throw:
  %exception = call ptr @__cxa_allocate_exception(i64 8)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIl, ptr null)
  unreachable
done:
  ret void
}

define void @invoked_transition(i1 %throws) gc "statepoint-example" personality ptr @__gxx_personality_v0 {
  %box = call ptr addrspace(1) @box(i64 11)
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void (i1)) @collect, i32 1, i32 1, i1 %throws, i32 0, i32 0)
      [ "gc-transition"(i32 7), "gc-live"(ptr addrspace(1) %box) ] to label %returned unwind label %caught
returned:
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  %value = load i64, ptr addrspace(1) %moved
  call void @print_number(ptr @transition, i64 %value)
  ret void
caught:
  %pad = landingpad token catch ptr null
  %unwound = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %pad, i32 0, i32 0)
  %kept = load i64, ptr addrspace(1) %unwound
  %negated = sub i64 0, %kept
  call void @print_number(ptr @transition, i64 %negated)
  ret void
}

define void @undef_among_nulls(i1 %never) gc "statepoint-example" {
entry:
  %box = call ptr addrspace(1) @box(i64 22)
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void (i1)) @collect, i32 1, i32 0, i1 false, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) null, ptr addrspace(1) undef, ptr addrspace(1) null, ptr addrspace(1) %box) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 3, i32 3)
  br i1 %never, label %dead, label %done
dead:
  %null = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 2)
  %undefined = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 1, i32 1)
  store ptr addrspace(1) %null, ptr addrspace(1) %undefined
  br label %done
done:
  %object = phi ptr addrspace(1) [ %moved, %entry ], [ %undefined, %dead ]
  %value = load i64, ptr addrspace(1) %object
  call void @print_number(ptr @nulls, i64 %value)
  ret void
}

define [12 x i64] @last_of(ptr byval([100 x i64]) %words) {
  call void @collect(i1 false)
  %at = getelementptr i64, ptr %words, i64 88
  %last = load [12 x i64], ptr %at
  ret [12 x i64] %last
}

define void @increment_into(ptr sret([12 x i64]) %result, i64 %value) {
  call void @collect(i1 false)
  %more = add i64 %value, 1
  store i64 %more, ptr %result
  ret void
}

define void @large_structs() gc "statepoint-example" {
  %words = alloca [100 x i64]
  %at = getelementptr i64, ptr %words, i64 99
  store i64 299, ptr %at
  %box = call ptr addrspace(1) @box(i64 33)
  %first = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype([12 x i64] (ptr)) @last_of, i32 1, i32 0, ptr byval([100 x i64]) %words,
      i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %box) ]
  %array = call [12 x i64] @llvm.experimental.gc.result.a12i64(token %first)
  %once = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %first, i32 0, i32 0)
  %last = extractvalue [12 x i64] %array, 11
  %second = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void (ptr, i64)) @increment_into, i32 2, i32 0, ptr sret([12 x i64]) %words,
      i64 %last, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %once) ]
  %twice = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %second, i32 0, i32 0)
  %returned = load i64, ptr %words
  %value = load i64, ptr addrspace(1) %twice
  %sum = add i64 %returned, %value
  call void @print_number(ptr @structs, i64 %sum)
  ret void
}

define void @invariant_and_local() gc "statepoint-example" {
entry:
  %total = call ptr addrspace(1) @box(i64 0)
  br label %again
again:
  %n = phi i64 [ 4, %entry ], [ %fewer, %again ]
  %invariant = phi ptr addrspace(1) [ %total, %entry ], [ %invariant.2, %again ]
  %first = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(ptr addrspace(1) (i64)) @box, i32 1, i32 0, i64 %n, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %invariant) ]
  %local = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %first)
  %invariant.1 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %first, i32 0, i32 0)
  %second = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void (i1)) @collect, i32 1, i32 0, i1 false, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %local, ptr addrspace(1) %invariant.1) ]
  %local.1 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %second, i32 0, i32 0)
  %invariant.2 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %second, i32 1, i32 1)
  %term = load i64, ptr addrspace(1) %local.1
  %before = load i64, ptr addrspace(1) %invariant.2
  %after = add i64 %before, %term
  store i64 %after, ptr addrspace(1) %invariant.2
  %fewer = sub i64 %n, 1
  %more = icmp ne i64 %fewer, 0
  br i1 %more, label %again, label %done
done:
  call void @print_number(ptr @loop, i64 %after)
  ret void
}

define void @dynamic_and_overaligned(i64 %count) gc "statepoint-example" {
  %aligned = alloca i64, align 128
  %dynamic = alloca i64, i64 %count
  store volatile i64 500, ptr %aligned
  store volatile i64 50, ptr %dynamic
  %box = call ptr addrspace(1) @box(i64 5)
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void (i1)) @collect, i32 1, i32 0, i1 false, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %box) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  %a = load volatile i64, ptr %aligned
  %b = load volatile i64, ptr %dynamic
  %c = load i64, ptr addrspace(1) %moved
  %address = ptrtoint ptr %aligned to i64
  %misalignment = and i64 %address, 127
  %ab = add i64 %a, %b
  %abc = add i64 %ab, %c
  %all = add i64 %abc, %misalignment
  call void @print_number(ptr @frame, i64 %all)
  ret void
}

define void @program() {
  call void @invoked_transition(i1 false)
  call void @invoked_transition(i1 true)
  call void @undef_among_nulls(i1 false)
  call void @large_structs()
  call void @invariant_and_local()
  call void @dynamic_and_overaligned(i64 37)
  ret void
}
