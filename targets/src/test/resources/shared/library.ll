; A shared library with thread-locals of its own and of the program's, through which exceptions pass both ways.
@exported = thread_local global i64 10
@hidden = internal thread_local global i64 0
@of_program = external thread_local global i64
@_ZTIl = external constant ptr

declare i32 @__gxx_personality_v0(...)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare ptr @llvm.threadlocal.address.p0(ptr)

define i64 @count(i64 %step) {
  %address = call ptr @llvm.threadlocal.address.p0(ptr @hidden)
  %before = load i64, ptr %address
  %after = add i64 %before, %step
  store i64 %after, ptr %address
  %a = load i64, ptr @exported
  %b = load i64, ptr @of_program
  %ab = add i64 %a, %b
  %all = add i64 %ab, %after
  ret i64 %all
}

define void @throw_count() {
  %value = call i64 @count(i64 0)
  %exception = call ptr @__cxa_allocate_exception(i64 8)
  store i64 %value, ptr %exception
  call void @__cxa_throw(ptr %exception, ptr @_ZTIl, ptr null)
  unreachable
}

define i64 @catch_from(ptr %callback) personality ptr @__gxx_personality_v0 {
  invoke void %callback() to label %returned unwind label %caught
returned:
  ret i64 0
caught:
  %pad = landingpad { ptr, i32 } catch ptr @_ZTIl
  %exception = extractvalue { ptr, i32 } %pad, 0
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %value = load i64, ptr %object
  call void @__cxa_end_catch()
  ret i64 %value
}
