; Rounding, a choice of zero and a test of a high bit each take a short sequence of their own.
; targets: riscv64
; riscv64: fcvt.l.d \w+, fa0, rdn
; riscv64: srai \w+, a0, 63\s+and
; riscv64: slli \w+, a0, 43\s+b(lt|ge)
; prints: -3 -0 1e+300 7 0
; prints: set

@format = private constant [16 x i8] c"%g %g %g %d %d\0A\00"
@set = private constant [4 x i8] c"set\00"

declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
declare double @llvm.floor.f64(double)

define double @down(double %x) {
  %whole = call double @llvm.floor.f64(double %x)
  ret double %whole
}

define signext i32 @ifNegative(i32 signext %test, i32 signext %value) {
  %negative = icmp slt i32 %test, 0
  %chosen = select i1 %negative, i32 %value, i32 0
  ret i32 %chosen
}

define void @report(i32 signext %flags) {
  %bit = and i32 %flags, 1048576
  %clear = icmp eq i32 %bit, 0
  br i1 %clear, label %done, label %print

print:
  call i32 @puts(ptr @set)
  br label %done

done:
  ret void
}

define i32 @main() {
  %a = call double @down(double -2.5)
  %b = call double @down(double -0.0)
  %c = call double @down(double 1.0e300)
  %d = call i32 @ifNegative(i32 signext -1, i32 signext 7)
  %e = call i32 @ifNegative(i32 signext 0, i32 signext 7)
  call i32 (ptr, ...) @printf(ptr @format, double %a, double %b, double %c, i32 %d, i32 %e)
  call void @report(i32 signext -1048577)
  call void @report(i32 signext 1048576)
  ret i32 0
}
