@executable = external dso_local thread_local(localexec) global i32
@initial = external thread_local(initialexec) global i32
@dynamic = external thread_local global i32
@own = dso_local thread_local(localexec) global [2 x i32] [i32 5, i32 6]

define ptr @address_of_executable() nounwind {
  ret ptr @executable
}

define ptr @address_of_initial() nounwind {
  ret ptr @initial
}

define ptr @address_of_dynamic() nounwind {
  ret ptr @dynamic
}

define signext i32 @read_own() nounwind {
  %r = load i32, ptr getelementptr (i32, ptr @own, i32 1)
  ret i32 %r
}
