; A language's own personality routine is asked about a frame even if the frame has no landing pad.
; link: personality-without-pads.cpp -lstdc++
; prints: phase 1
; prints: phase 2
; prints: caught

@format = private constant [10 x i8] c"phase %d\0A\00"

declare i32 @printf(ptr, ...)
declare void @raise_one()
declare void @catch_one()

define i32 @observer(i32 %version, i32 %actions, i64 %class, ptr %exception, ptr %context) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %actions)
  ret i32 8
}

define void @middle() personality ptr @observer {
  call void @raise_one()
  ret void
}

define i32 @main() {
  call void @catch_one()
  ret i32 0
}
