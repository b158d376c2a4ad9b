; A function that may be entered with a misaligned stack asks for realignment.
; prints: 36
define i64 @callback(i64 %x) noinline "stackrealign" {
  %slot = alloca <2 x i64>, align 16
  %v = insertelement <2 x i64> <i64 0, i64 4>, i64 %x, i32 0
  store volatile <2 x i64> %v, ptr %slot, align 16
  %w = load volatile <2 x i64>, ptr %slot, align 16
  %a = extractelement <2 x i64> %w, i32 0
  %b = extractelement <2 x i64> %w, i32 1
  %r = mul i64 %a, %b
  ret i64 %r
}
define i32 @main() {
  %r = call i64 @callback(i64 9)
  call void @show(i64 %r)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
