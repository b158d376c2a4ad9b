@near = external dso_local global [4 x i32]
@far = external global [4 x i32]
@absent = extern_weak global i32
@pointer = global ptr getelementptr (i32, ptr @near, i32 2)
@function = global ptr @answer
@distance = dso_local constant i32 trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i32, ptr @near, i32 3) to i64), i64 ptrtoint (ptr @distance to i64)) to i32)

declare i32 @answer()

define ptr @address_of_near() nounwind {
  ret ptr getelementptr (i32, ptr @near, i32 1)
}

define ptr @address_of_far() nounwind {
  ret ptr getelementptr (i32, ptr @far, i32 3)
}

define ptr @address_of_absent() nounwind {
  ret ptr @absent
}

define signext i32 @swap_near(i32 %new) nounwind {
  %old = load i32, ptr getelementptr (i32, ptr @near, i32 2)
  store i32 %new, ptr getelementptr (i32, ptr @near, i32 2)
  ret i32 %old
}

define signext i32 @choose(i32 %key) nounwind {
  switch i32 %key, label %other [ i32 0, label %zero  i32 1, label %one  i32 2, label %two  i32 3, label %three  i32 4, label %four ]
zero:
  %a = call i32 @answer()
  ret i32 %a
one:
  %b = load volatile i32, ptr @near
  ret i32 %b
two:
  ret i32 2
three:
  %c = load volatile i32, ptr getelementptr (i32, ptr @near, i32 3)
  ret i32 %c
four:
  %d = load volatile i32, ptr @far
  ret i32 %d
other:
  ret i32 -1
}
