; With "trap-func-name", a trap calls the named function.
; prints: handled

@text = private constant [8 x i8] c"handled\00"

declare i32 @puts(ptr)
declare void @exit(i32)
declare void @llvm.trap()

define void @on_trap() {
  call i32 @puts(ptr @text)
  call void @exit(i32 0)
  unreachable
}

define i32 @main() {
  call void @llvm.trap() "trap-func-name"="on_trap"
  unreachable
}
