declare void @use(i32)
declare void @keep(ptr)
declare void @fail() noreturn
declare i32 @personality(...)
declare i32 @setjmp(ptr) returns_twice
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}

;; a small callee is inlined and dropped
; needs: inline
; has: ret i32 42
; not: @twice
define internal i32 @twice(i32 %x) { %y = add i32 %x, %x  ret i32 %y }
define i32 @f() { %r = call i32 @twice(i32 21)  ret i32 %r }

;; what may be replaced, or asks for more than its caller has, is not inlined
; has: call i32 @weak.*call i32 @never.*call i32 @guarded.*call i32 @featured.*call i32 @probed
define weak i32 @weak() { ret i32 1 }
define i32 @never() noinline { call void @use(i32 0)  ret i32 1 }
define i32 @guarded() sspreq { call void @use(i32 0)  ret i32 1 }
define i32 @featured() "target-features"="+wide" { call void @use(i32 0)  ret i32 1 }
define i32 @probed() "probe-stack"="inline-asm" { call void @use(i32 0)  ret i32 1 }
define void @f() {
  call i32 @weak()  call i32 @never()  call i32 @guarded()  call i32 @featured()  call i32 @probed()  ret void
}

;; a callee that returns twice, or must make a tail call, keeps its frame
; has: call i32 @saves.*call i32 @jumps
define i32 @saves(ptr %p) { %r = call i32 @setjmp(ptr %p)  ret i32 %r }
define i32 @jumps(ptr %p) { %r = musttail call i32 %p(ptr %p)  ret i32 %r }
define void @f(ptr %p) { call i32 @saves(ptr %p)  call i32 @jumps(ptr %p)  ret void }

;; a byval argument is copied
; has: ret i32 1
define internal void @change(ptr byval(i32) %p) { store i32 2, ptr %p  ret void }
define i32 @f(ptr %p) { store i32 1, ptr %p  call void @change(ptr byval(i32) %p)  %v = load i32, ptr %p  ret i32 %v }

;; under an invoke, the callee's exceptions reach the caller's handler
; has: invoke void @use\(i32 1\).*invoke void @use\(i32 2\)
; has: cleanup catch ptr null
; not: resume|@inner
define internal void @inner() personality ptr @personality {
  invoke void @use(i32 1) to label %done unwind label %pad
done: ret void
pad: %e = landingpad {ptr, i32} cleanup  call void @use(i32 2)  resume {ptr, i32} %e
}
define i32 @f(i32 %x) personality ptr @personality {
entry: invoke void @inner() to label %done unwind label %pad
done: ret i32 0
pad: %v = phi i32 [%x, %entry]  %e = landingpad {ptr, i32} catch ptr null  ret i32 %v
}

;; an invoke of what cannot throw becomes a call, and one that only reads clobbers nothing
; has: call i32 @read.*ret i32 5
; not: invoke
define i32 @read(ptr %p) noinline { %v = load i32, ptr %p  ret i32 %v }
define i32 @f(ptr %p, ptr %q) personality ptr @personality {
  store i32 5, ptr %p  %r = invoke i32 @read(ptr %p) to label %done unwind label %pad
done: %v = load i32, ptr %p  store i32 %r, ptr %q  ret i32 %v
pad: %e = landingpad {ptr, i32} cleanup  ret i32 0
}

;; nothing is inferred from a body that the linker may exchange
; has: load i32
define linkonce_odr void @quiet() noinline { ret void }
define i32 @f(ptr %p) { store i32 5, ptr %p  call void @quiet()  %v = load i32, ptr %p  ret i32 %v }

;; a virtual call through a constant table is inlined
; has: ret i32 7
; not: @table|@method
@table = internal constant [2 x ptr] [ptr null, ptr @method]
define internal i32 @method() { ret i32 7 }
define i32 @f() { %a = getelementptr ptr, ptr @table, i64 1  %m = load ptr, ptr %a  %r = call i32 %m()  ret i32 %r }

;; a field that nothing writes is a constant, and one that nothing reads is not stored
; has: ret i32 3
; not: @g
@g = internal global {i32, i32} {i32 3, i32 4}
define i32 @f(i32 %x) { store i32 %x, ptr getelementptr (i8, ptr @g, i64 4)  %v = load i32, ptr @g  ret i32 %v }

;; a variable that something else may write is read
; has: load i32, ptr @given.*load i32, ptr @outside.*load i32, ptr @replaced
@given = internal global i32 1
@outside = internal externally_initialized global i32 1
@replaced = weak constant i32 1
define void @f() {
  call void @keep(ptr @given)  %a = load i32, ptr @given  %b = load i32, ptr @outside  %c = load i32, ptr @replaced
  call void @use(i32 %a)  call void @use(i32 %b)  call void @use(i32 %c)  ret void
}

;; a slot that only an inlined callee saw is promoted
; needs: sroa
; not: alloca
define internal void @bump(ptr %p) { %v = load i8, ptr %p  %w = add i8 %v, 1  store i8 %w, ptr %p  ret void }
define i32 @f(i32 %x) { %a = alloca i32  store i32 %x, ptr %a  call void @bump(ptr %a)  %v = load i32, ptr %a  ret i32 %v }

;; allocas behind a select of their addresses go
; not: alloca
define i32 @f(i1 %c, i32 %x, i32 %y) {
  %a = alloca i32  %b = alloca i32  store i32 %x, ptr %a  store i32 %y, ptr %b
  %p = select i1 %c, ptr %a, ptr %b  %v = load i32, ptr %p  ret i32 %v
}

;; a load is forwarded through a phi of addresses
; needs: gvn
; not: load
define i32 @f(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %a, label %b
a: store i32 1, ptr %p  br label %j
b: store i32 2, ptr %q  br label %j
j: %r = phi ptr [%p, %a], [%q, %b]  %v = load i32, ptr %r  ret i32 %v
}

;; types and noalias keep accesses apart
; has: ret i32 1
define i32 @f(ptr %p, ptr %q, ptr noalias %r) {
  store i32 1, ptr %p, !tbaa !4  store float 0.0, ptr %q, !tbaa !5  store i32 2, ptr %r
  %v = load i32, ptr %p, !tbaa !4  ret i32 %v
}

;; a character may be part of anything
; has: load i32
define i32 @f(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !4  store i8 0, ptr %q, !tbaa !6  %v = load i32, ptr %p, !tbaa !4  ret i32 %v
}

;; volatile and atomic accesses stay, and nothing is forwarded past a fence
; has: store volatile.*store volatile.*load atomic.*store i32 3.*fence.*load i32
define i32 @f(ptr %p) {
  store volatile i32 1, ptr %p  store volatile i32 2, ptr %p  %a = load atomic i32, ptr %p acquire, align 4
  store i32 3, ptr %p  fence acquire  %v = load i32, ptr %p  ret i32 %v
}

;; a bounds check that the loop's test decides goes
; not: @fail\(
define void @f(i32 %n) {
entry: br label %test
test: %i = phi i32 [0, %entry], [%j, %body]  %more = icmp slt i32 %i, %n  br i1 %more, label %check, label %done
check: %in = icmp ult i32 %i, %n  br i1 %in, label %body, label %bad
body: call void @use(i32 %i)  %j = add i32 %i, 1  br label %test
bad: call void @fail()  unreachable
done: ret void
}

;; a sum that may wrap does not take the range of one that may not
; has: icmp s
define i1 @f(i32 %x, ptr %p) {
  %y = lshr i32 %x, 1  %a = add nsw i32 %y, 5  store i32 %a, ptr %p  %b = add i32 %y, 5
  %negative = icmp slt i32 %b, 0  ret i1 %negative
}

;; an access through null is not reached
; not: br |store
define void @f(i1 %c) { br i1 %c, label %a, label %b  a: store i32 0, ptr null  br label %b  b: ret void }

;; unless null is valid
; has: store i32 0, ptr null
define void @f() null_pointer_is_valid { store i32 0, ptr null  ret void }

;; an edge to unreachable goes
; needs: simplify-cfg
; not: br i1
define void @f(i1 %c) { br i1 %c, label %a, label %b  a: unreachable  b: call void @use(i32 0)  ret void }

;; a branch that its predecessor decides is threaded
; needs: thread-jumps
; not: icmp
define void @f(i1 %c) {
  br i1 %c, label %a, label %b
a: call void @use(i32 1)  br label %j
b: call void @use(i32 2)  br label %j
j: %v = phi i32 [5, %a], [6, %b]  call void @use(i32 3)  %five = icmp eq i32 %v, 5  br i1 %five, label %y, label %n
y: call void @use(i32 4)  ret void
n: ret void
}

;; a division is hoisted once the loop is rotated
; needs: rotate
; needs: licm
; has: sdiv.*phi
; not: phi.*sdiv
define void @f(i32 %n, i32 %d) {
entry: br label %test
test: %i = phi i32 [0, %entry], [%j, %body]  %more = icmp slt i32 %i, %n  br i1 %more, label %body, label %done
body: %q = sdiv i32 %n, %d  call void @use(i32 %q)  %j = add i32 %i, 1  br label %test
done: ret void
}

;; what may trap stays behind a call that may not return
; has: call void @use.*sdiv.*load
define void @f(i32 %n, i32 %d, ptr %p) {
entry: br label %loop
loop: call void @use(i32 0)  %q = sdiv i32 %n, %d  %v = load i32, ptr %p, !invariant.load !0
  call void @use(i32 %q)  call void @use(i32 %v)  br label %loop
}

;; a short loop is unrolled
; needs: unroll
; has: @use\(i32 0\).*@use\(i32 1\).*@use\(i32 2\)
; not: br |phi
define void @f() {
entry: br label %loop
loop: %i = phi i32 [0, %entry], [%j, %loop]  call void @use(i32 %i)
  %j = add i32 %i, 1  %more = icmp ult i32 %j, 3  br i1 %more, label %loop, label %done
done: ret void
}

;; a counter that indexes is widened
; needs: widen
; has: phi i64
; not: phi i32
define void @f(ptr %p, i32 %n) {
entry: br label %loop
loop: %i = phi i32 [0, %entry], [%j, %loop]  %a = getelementptr i32, ptr %p, i32 %i  store i32 0, ptr %a
  %j = add nsw i32 %i, 1  %more = icmp slt i32 %j, %n  br i1 %more, label %loop, label %done
done: ret void
}

;; a store that is overwritten goes, unless an exception could show it
; needs: dse
; has: store i32 2.*store i32 3
; not: store i32 1
declare void @throws() memory(none)
define void @f(ptr %p) { store i32 1, ptr %p  store i32 2, ptr %p  call void @throws()  store i32 3, ptr %p  ret void }

;; a short branch becomes a select
; needs: if-convert
; has: select
define i32 @f(i1 %c, i32 %x) {
entry: br i1 %c, label %t, label %j
t: %y = mul i32 %x, 3  br label %j
j: %v = phi i32 [%y, %t], [%x, %entry]  ret i32 %v
}

;; the bits of a reference are taken again after a call, and never stand for it
; has: ptrtoint.*call void @use.*ptrtoint.*load ptr addrspace\(1\)
define ptr addrspace(1) @f(ptr addrspace(1) %r, ptr %p, i64 %bits) gc "statepoint-example" {
  %a = ptrtoint ptr addrspace(1) %r to i32  call void @use(i32 %a)  %b = ptrtoint ptr addrspace(1) %r to i32
  call void @use(i32 %b)  store i64 %bits, ptr %p  %s = load ptr addrspace(1), ptr %p  ret ptr addrspace(1) %s
}

;; the calls of a leaf do not become safepoints
; has: call void @barrier
define void @barrier() "gc-leaf-function" { call void @use(i32 0)  ret void }
define void @f() gc "statepoint-example" { call void @barrier()  ret void }

;; a poll may change the collector's own variables
; polls
; has: phi.*load i32, ptr @state
@state = global i32 0
define i32 @f() gc "statepoint-example" {
entry: br label %loop
loop: %s = phi i32 [0, %entry], [%t, %loop]  %v = load i32, ptr @state  %t = add i32 %s, %v
  %more = icmp ult i32 %t, 999  br i1 %more, label %loop, label %done
done: ret i32 %t
}

;; the length of a constant string is known, unless the library is not to be trusted
; has: @use\(i32 2\).*call i32 @strlen
@text = constant [4 x i8] c"abc\00"
declare i32 @strlen(ptr)
define void @f() {
  %a = call i32 @strlen(ptr getelementptr (i8, ptr @text, i64 1))  call void @use(i32 %a)
  %b = call i32 @strlen(ptr @text) nobuiltin  call void @use(i32 %b)  ret void
}

;; different offsets from one pointer differ
; has: ret i1 false
define i1 @f(ptr %p) { %q = getelementptr i8, ptr %p, i64 16  %same = icmp eq ptr %p, %q  ret i1 %same }

;; a path that only fails is not worth growing
; has: @use\(i32 1\).*call void @report|call void @report.*@use\(i32 1\)
define void @report() { call void @use(i32 1)  call void @use(i32 2)  call void @use(i32 3)  ret void }
define void @f(i1 %c) {
  br i1 %c, label %good, label %bad
good: call void @report()  ret void
bad: call void @report()  call void @fail()  unreachable
}

;; a descent to either child loads once, without a branch
; needs: if-convert
; has: select i1 %\d+, ptr
; not: br |load.*load
define ptr @f(ptr %node, i1 %c) {
  br i1 %c, label %t, label %e
t: %a = getelementptr i8, ptr %node, i64 8  %l = load ptr, ptr %a  br label %j
e: %b = getelementptr i8, ptr %node, i64 16  %r = load ptr, ptr %b  br label %j
j: %v = phi ptr [%l, %t], [%r, %e]  ret ptr %v
}

;; two stores to one place become one, which promises only what both did
; needs: if-convert
; has: select i1 .*store i32 [^\n]*align 1
; not: br |store.*store
define void @f(ptr %p, i1 %c, i32 %x, i32 %y) {
  br i1 %c, label %t, label %e
t: store i32 %x, ptr %p, align 4  br label %j
e: store i32 %y, ptr %p, align 1  br label %j
j: ret void
}

;; stores to different places keep their branch
; has: br i1
define void @f(ptr %p, i1 %c) {
  br i1 %c, label %t, label %e
t: store i32 1, ptr %p  br label %j
e: %q = getelementptr i8, ptr %p, i64 4  store i32 2, ptr %q  br label %j
j: ret void
}

;; a value that is copied byte by byte stays whole
; needs: gvn
; has: ret i16 %0
define i16 @f(i16 %x) {
  %a = alloca i16  %b = alloca i16  store i16 %x, ptr %a
  %a1 = getelementptr i8, ptr %a, i64 1  %b1 = getelementptr i8, ptr %b, i64 1
  %low = load i8, ptr %a  store i8 %low, ptr %b  %high = load i8, ptr %a1  store i8 %high, ptr %b1
  %y = load i16, ptr %b  ret i16 %y
}

;; the signs of a mask are its conditions
; needs: gvn
; not: sext|lshr|slt|i128
define <16 x i1> @f(<2 x i64> %x, <16 x i8> %y) {
  %wide = bitcast <2 x i64> %x to i128  %bytes = bitcast i128 %wide to <16 x i8>
  %equal = icmp eq <16 x i8> %bytes, %y  %mask = sext <16 x i1> %equal to <16 x i8>
  %signs = icmp slt <16 x i8> %mask, zeroinitializer  %again = sext <16 x i1> %signs to <16 x i8>
  %low = lshr <16 x i8> %again, splat (i8 7)  %bits = trunc <16 x i8> %low to <16 x i1>
  ret <16 x i1> %bits
}

;; an access of no bytes says nothing of its address
; has: icmp eq ptr
define i1 @f(ptr %p) { %v = load {}, ptr %p  %c = icmp eq ptr %p, null  ret i1 %c }

;; two returns become one
; needs: if-convert
; has: select i1 %0, i32
; not: br |ret.*ret
define i32 @f(i1 %c, i32 %x) {
  br i1 %c, label %t, label %e
t: %y = mul i32 %x, %x  ret i32 %y
e: ret i32 7
}

;; an object whose field was written is not null
; needs: gvn
; has: ret i1 false
define i1 @f(ptr %p) { %a = getelementptr i8, ptr %p, i64 8  store i32 0, ptr %a  %c = icmp eq ptr %p, null  ret i1 %c }
