; A much-used vector must not evict a double from a register of which calls keep only the low half.
; prints: 8 512

@format = private constant [7 x i8] c"%g %g\0A\00"
@one = global double 1.0
@pair = global <2 x double> <double 1.0, double 64.0>

declare i32 @printf(ptr, ...)

define void @nothing() noinline {
  ret void
}

define i32 @main() {
  %d0 = load volatile double, ptr @one
  %d1 = load volatile double, ptr @one
  %d2 = load volatile double, ptr @one
  %d3 = load volatile double, ptr @one
  %d4 = load volatile double, ptr @one
  %d5 = load volatile double, ptr @one
  %d6 = load volatile double, ptr @one
  %d7 = load volatile double, ptr @one
  %v0 = load volatile <2 x double>, ptr @pair
  call void @nothing()
  %v1 = fadd <2 x double> %v0, %v0
  %v2 = fadd <2 x double> %v1, %v1
  %v3 = fadd <2 x double> %v2, %v2
  %high = extractelement <2 x double> %v3, i32 1
  %s1 = fadd double %d0, %d1
  %s2 = fadd double %s1, %d2
  %s3 = fadd double %s2, %d3
  %s4 = fadd double %s3, %d4
  %s5 = fadd double %s4, %d5
  %s6 = fadd double %s5, %d6
  %s7 = fadd double %s6, %d7
  call i32 (ptr, ...) @printf(ptr @format, double %s7, double %high)
  ret i32 0
}
