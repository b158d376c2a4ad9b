; An exception finds its way, and the catcher its stack and values, when the callee has moved its frame by a tail call
; with more arguments, or has promised to preserve registers that no unwinder restores.
; link: -lstdc++
; prints: 100000 7
; prints: 1 2 3 4 5

@_ZTIi = external constant ptr
@two = private constant [9 x i8] c"%ld %ld\0A\00"
@five = private constant [21 x i8] c"%ld %ld %ld %ld %ld\0A\00"
@numbers = global [5 x i64] [i64 1, i64 2, i64 3, i64 4, i64 5]

declare i32 @printf(ptr, ...)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

define void @throw() noinline {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}

define tailcc void @many([40 x i64] %words) noinline {
  call void @throw()
  ret void
}

define tailcc void @few() noinline {
  musttail call tailcc void @many([40 x i64] zeroinitializer)
  ret void
}

define void @between() noinline {
  call tailcc void @few()
  ret void
}

define preserve_mostcc void @careful() noinline {
  call void @throw()
  ret void
}

; A stack pointer that stayed where the exception left it would sink with each round.
define void @repeat() personality ptr @__gxx_personality_v0 {
entry:
  %kept = alloca i64
  store volatile i64 7, ptr %kept
  br label %loop
loop:
  %round = phi i64 [ 0, %entry ], [ %next, %caught ]
  invoke tailcc void @few() to label %done unwind label %caught
caught:
  %pad = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %pad, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  %next = add i64 %round, 1000
  %stack = call ptr @llvm.stacksave.p0()
  %distance = call i64 @distance(ptr %kept, ptr %stack)
  %near = icmp ult i64 %distance, 1024
  %unfinished = icmp ult i64 %next, 100000
  %more = and i1 %near, %unfinished
  br i1 %more, label %loop, label %done
done:
  %rounds = phi i64 [ 0, %loop ], [ %next, %caught ]
  %value = load volatile i64, ptr %kept
  call i32 (ptr, ...) @printf(ptr @two, i64 %rounds, i64 %value)
  ret void
}

define i64 @distance(ptr %high, ptr %low) {
  %a = ptrtoint ptr %high to i64
  %b = ptrtoint ptr %low to i64
  %d = sub i64 %a, %b
  ret i64 %d
}

define i32 @main() personality ptr @__gxx_personality_v0 {
entry:
  call void @repeat()
  invoke void @between() to label %wrong unwind label %first
first:
  %ignored = landingpad { ptr, i32 } catch ptr null
  %all = load volatile [5 x i64], ptr @numbers
  invoke preserve_mostcc void @careful() to label %wrong unwind label %second
second:
  %pad = landingpad { ptr, i32 } catch ptr null
  call i32 (ptr, ...) @printf(ptr @five, [5 x i64] %all)
  ret i32 0
wrong:
  ret i32 1
}
