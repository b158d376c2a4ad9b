; Inline assembly may use the instructions of every feature that its function switches on.
; targets: aarch64
; prints: 60
define i64 @dot(<16 x i8> %a, <16 x i8> %b) noinline "target-features"="+dotprod" {
  %v = call <4 x i32> asm "udot $0.4s, $1.16b, $2.16b", "=w,w,w,0"(<16 x i8> %a, <16 x i8> %b, <4 x i32> zeroinitializer)
  %e = extractelement <4 x i32> %v, i32 2
  %r = zext i32 %e to i64
  ret i64 %r
}
define i32 @main() {
  %r = call i64 @dot(<16 x i8> splat (i8 3), <16 x i8> splat (i8 5))
  call void @show(i64 %r)
  ret i32 0
}

@.line = private constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @.line, i64 %value)
  ret void
}
