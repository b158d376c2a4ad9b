; Roots with metadata come first, start as null, and leave the list by a return, a musttail call or an exception.
; link: throw.cpp -lstdc++
; prints: roots 2 meta 1 first 7 depth 1
; prints: roots 1 meta 0 first 0 depth 2
; prints: roots 2 meta 1 first 7 depth 1
; prints: roots 2 meta 1 first 7 depth 1
; prints: empty 1
@llvm_gc_root_chain = external global ptr
@descriptor = constant i8 1
@format = private constant [36 x i8] c"roots %d meta %d first %d depth %d\0A\00"
@empty = private constant [10 x i8] c"empty %d\0A\00"
declare i32 @printf(ptr, ...) nounwind
declare void @llvm.gcroot(ptr, ptr)
declare void @raise_int()
declare void @swallow(ptr)

define void @show() noinline {
entry:
  %top = load ptr, ptr @llvm_gc_root_chain
  br label %walk
walk:
  %at = phi ptr [ %top, %entry ], [ %next, %walk ]
  %before = phi i32 [ 0, %entry ], [ %depth, %walk ]
  %depth = add i32 %before, 1
  %next = load ptr, ptr %at
  %last = icmp eq ptr %next, null
  br i1 %last, label %print, label %walk
print:
  %map.at = getelementptr ptr, ptr %top, i32 1
  %map = load ptr, ptr %map.at
  %roots = load i32, ptr %map
  %meta.at = getelementptr i32, ptr %map, i32 1
  %meta = load i32, ptr %meta.at
  %first.at = getelementptr ptr, ptr %top, i32 2
  %first = load ptr, ptr %first.at
  %number = ptrtoint ptr %first to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %roots, i32 %meta, i32 %number, i32 %depth)
  ret void
}

define void @thrower() gc "shadow-stack" {
entry:
  %root = alloca ptr
  call void @llvm.gcroot(ptr %root, ptr null)
  call void @show()
  br label %next
next:
  %same = phi ptr [ @raise_int, %entry ]
  call void %same()
  ret void
}

define void @leaver() gc "shadow-stack" {
  %root = alloca ptr
  call void @llvm.gcroot(ptr %root, ptr null)
  musttail call void @show()
  ret void
}

define void @outer() gc "shadow-stack" {
  %plain = alloca ptr
  %described = alloca ptr
  call void @llvm.gcroot(ptr %plain, ptr null)
  call void @llvm.gcroot(ptr %described, ptr @descriptor)
  call void @llvm.gcwrite(ptr inttoptr (i32 7 to ptr), ptr null, ptr %plain)
  %seven = call ptr @llvm.gcread(ptr null, ptr %plain)
  store ptr %seven, ptr %described
  store ptr null, ptr %plain
  call void @show()
  call void @swallow(ptr @thrower)
  call void @leaver()
  tail call void @show()
  ret void
}

define i32 @main() {
  call void @outer()
  %top = load ptr, ptr @llvm_gc_root_chain
  %none = icmp eq ptr %top, null
  %flag = zext i1 %none to i32
  call i32 (ptr, ...) @printf(ptr @empty, i32 %flag)
  ret i32 0
}
