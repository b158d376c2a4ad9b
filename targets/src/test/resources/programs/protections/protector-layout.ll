; Under sspstrong an array lies next to the guard, so its overflow cannot reach another local unnoticed.
; prints: caught

@caught = private constant [7 x i8] c"caught\00"
@format = private constant [19 x i8] c"missed, field %lx\0A\00"
@length = global i64 32

declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
declare void @exit(i32)
declare ptr @memset(ptr, i32, i64)

define void @__stack_chk_fail() {
  call i32 @puts(ptr @caught)
  call void @exit(i32 0)
  unreachable
}

define i64 @overflow() noinline sspstrong {
  %record = alloca { i64, i64, i64, i64 }
  %buffer = alloca [16 x i8]
  call ptr @memset(ptr %record, i32 0, i64 32)
  %length = load volatile i64, ptr @length
  call ptr @memset(ptr %buffer, i32 65, i64 %length)
  %field = load i64, ptr %record
  ret i64 %field
}

define i32 @main() {
  %field = call i64 @overflow()
  call i32 (ptr, ...) @printf(ptr @format, i64 %field)
  ret i32 0
}
