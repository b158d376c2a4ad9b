%big = type [8 x i64]

declare i32 @twice(i32)
declare void @make_big(ptr sret(%big), i32)
declare void @note_stack(ptr)

define i32 @call_directly(i32 %value) nounwind {
  %doubled = call i32 @twice(i32 signext %value)
  %r = add i32 %doubled, 1
  ret i32 %r
}

define i32 @call_through(ptr %function, i32 %value) nounwind {
  %doubled = call i32 %function(i32 signext %value)
  %r = add i32 %doubled, 1
  ret i32 %r
}

define void @give_big(ptr sret(%big) %result, i32 %value) nounwind {
  %first = sext i32 %value to i64
  store i64 %first, ptr %result
  %last = add i64 %first, 1
  %end = getelementptr i64, ptr %result, i32 7
  store i64 %last, ptr %end
  ret void
}

define i32 @read_big() nounwind {
  %result = alloca %big
  %end = getelementptr i64, ptr %result, i32 7
  store i64 0, ptr %end
  call void @make_big(ptr sret(%big) %result, i32 9)
  %last = load i64, ptr %end
  %r = trunc i64 %last to i32
  ret i32 %r
}

define i32 @offset_of_fourth() nounwind {
  %fourth = getelementptr {i8, i64, i8, double}, ptr null, i32 0, i32 3
  %r = ptrtoint ptr %fourth to i32
  ret i32 %r
}

define void @call_with_frames(i32 %bytes) nounwind {
  %room = alloca i8, i32 %bytes
  call void @note_stack(ptr %room)
  call void @with_one_word()
  call void @with_three_words()
  ret void
}

define void @with_one_word() nounwind noinline {
  %room = alloca i32
  call void @note_stack(ptr %room)
  ret void
}

define void @with_three_words() nounwind noinline {
  %room = alloca [3 x i32]
  call void @note_stack(ptr %room)
  ret void
}
