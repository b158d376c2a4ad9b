@callee = external dso_local global ptr

declare signext i32 @difference(i32 signext, i32 signext)

define signext i32 @leave_directly(i32 signext %left, i32 signext %right) nounwind {
  %r = musttail call signext i32 @difference(i32 signext %right, i32 signext %left)
  ret i32 %r
}

define signext i32 @leave_through(i32 signext %left, i32 signext %right) nounwind {
  %function = load volatile ptr, ptr @callee
  %ignored = call i32 %function(i32 0, i32 0)
  %r = musttail call signext i32 %function(i32 signext %right, i32 signext %left)
  ret i32 %r
}
