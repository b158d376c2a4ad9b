; The two devices of homebrew.v. The link gives their addresses.

@console = external dso_local global i32
@power = external dso_local global i32

define i32 @putchar(i32 %character) {
  store volatile i32 %character, ptr @console
  ret i32 %character
}

define void @_exit(i32 %status) {
  store volatile i32 %status, ptr @power
  unreachable
}
