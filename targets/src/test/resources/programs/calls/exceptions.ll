; Invokes that share a landing pad with a phi, a cleanup that resumes, and a choice between types.
; link: -lstdc++
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

@_ZTIl = external constant ptr
@_ZTId = external constant ptr
declare i32 @__gxx_personality_v0(...)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @llvm.eh.typeid.for.p0(ptr)

define i64 @less_one(i64 %n) {
  %zero = icmp eq i64 %n, 0
  br i1 %zero, label %throw, label %fine
throw:
  %object = call ptr @__cxa_allocate_exception(i64 8)
  store i64 77, ptr %object
  call void @__cxa_throw(ptr %object, ptr @_ZTIl, ptr null)
  unreachable
fine:
  %r = sub i64 %n, 1
  ret i64 %r
}

define void @twice(i64 %n) personality ptr @__gxx_personality_v0 {
entry:
  %a = invoke i64 @less_one(i64 %n) to label %next unwind label %cleanup
next:
  %tagged = add i64 %a, 200
  %b = invoke i64 @less_one(i64 %a) to label %done unwind label %cleanup
done:
  call void @show(i64 %b)
  ret void
cleanup:
  %where = phi i64 [ 100, %entry ], [ %tagged, %next ]
  %pad = landingpad { ptr, i32 } cleanup
  call void @show(i64 %where)
  resume { ptr, i32 } %pad
}

define void @catching(i64 %n) personality ptr @__gxx_personality_v0 {
  invoke void @twice(i64 %n) to label %done unwind label %catch
catch:
  %pad = landingpad { ptr, i32 } catch ptr @_ZTId catch ptr @_ZTIl catch ptr null
  %exception = extractvalue { ptr, i32 } %pad, 0
  %selector = extractvalue { ptr, i32 } %pad, 1
  %long = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIl)
  %matches = icmp eq i32 %selector, %long
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %thrown = load i64, ptr %object
  %sum = add i64 %thrown, %n
  %shown = select i1 %matches, i64 %sum, i64 -1
  call void @show(i64 %shown)
  call void @__cxa_end_catch()
  br label %done
done:
  ret void
}

define i32 @main() {
  ; prints: 100
  ; prints: 77
  call void @catching(i64 0)
  ; prints: 200
  ; prints: 78
  call void @catching(i64 1)
  ; prints: 3
  call void @catching(i64 5)
  ret i32 0
}
