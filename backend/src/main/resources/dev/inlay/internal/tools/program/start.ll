; What runs before and after main. A program that defines its own _start uses none of it.

@__stack_top = external dso_local global i8
@__bss_start = external dso_local global i8
@__bss_end = external dso_local global i8
@__init_array_start = external dso_local global i8
@__init_array_end = external dso_local global i8
@__fini_array_start = external dso_local global i8
@__fini_array_end = external dso_local global i8
declare dso_local i32 @main(i32, ptr)

@no_arguments = internal constant ptr null

define void @_start() naked {
  call void @llvm.stackrestore.p0(ptr @__stack_top)
  call void @start_program()
  unreachable
}

define internal void @start_program() noinline {
  br i1 ${CLEARS_MEMORY}, label %clear, label %run
clear:
  %size = sub ${SIZE} ptrtoint (ptr @__bss_end to ${SIZE}), ptrtoint (ptr @__bss_start to ${SIZE})
  call ptr @memset(ptr @__bss_start, i32 0, ${SIZE} %size)
  br label %run
run:
  call void @call_each(ptr @__init_array_start, ptr @__init_array_end, i32 1)
  %status = call i32 @main(i32 signext 0, ptr @no_arguments)
  call void @exit(i32 signext %status)
  unreachable
}

define internal void @call_each(ptr %first, ptr %end, i32 %stride) noinline {
entry:
  br label %test
test:
  %p = phi ptr [ %first, %entry ], [ %next, %call ]
  %more = icmp ne ptr %p, %end
  br i1 %more, label %call, label %done
call:
  %function = load ptr, ptr %p
  call void %function()
  %next = getelementptr ptr, ptr %p, i32 %stride
  br label %test
done:
  ret void
}

define void @exit(i32 %status) {
  %last = getelementptr ptr, ptr @__fini_array_end, i32 -1
  %end = getelementptr ptr, ptr @__fini_array_start, i32 -1
  call void @call_each(ptr %last, ptr %end, i32 -1)
  call void @_exit(i32 signext %status)
  unreachable
}

; Bare hardware has nowhere to go.
define void @_exit(i32 %status) {
  br label %wait
wait:
  br label %wait
}

define void @abort() {
  call void @llvm.trap()
  unreachable
}

@__stack_chk_guard = global ${SIZE} -16773120

define void @__stack_chk_fail() {
  call void @llvm.trap()
  unreachable
}
