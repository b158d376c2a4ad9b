; The upper part of an x86_fp80 constant is a whole word, like that of any other value of the type.
; targets: x86_64
; prints: 1 127 -2

@format = private constant [11 x i8] c"%d %d %Lg\0A\00"
@large = global x86_fp80 0xK40078000000000000000

declare i32 @printf(ptr, ...)
declare i8 @llvm.fptosi.sat.i8.f80(x86_fp80)

define i32 @main() {
  %large = load volatile x86_fp80, ptr @large
  %above = fcmp oge x86_fp80 %large, 0xK40068000000000000000
  %truth = zext i1 %above to i32
  %clamped = call i8 @llvm.fptosi.sat.i8.f80(x86_fp80 %large)
  %byte = sext i8 %clamped to i32
  %chosen = select i1 %above, x86_fp80 0xKC0008000000000000000, x86_fp80 %large
  call i32 (ptr, ...) @printf(ptr @format, i32 %truth, i32 %byte, x86_fp80 %chosen)
  ret i32 0
}
