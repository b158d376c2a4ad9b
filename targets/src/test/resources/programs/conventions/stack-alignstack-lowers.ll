; alignstack(8) lowers the alignment of a stack argument, as for a packed struct of vectors.
; targets: aarch64
; link: stack-alignstack-lowers.c
; prints: 7

@format = private constant [5 x i8] c"%ld\0A\00"

declare i32 @printf(ptr, ...)
declare i64 @first_lane(double, double, double, double, double, double, double, double, double, [2 x <2 x double>] alignstack(8))

define i32 @main() {
  %value = call i64 @first_lane(double 0.0, double 0.0, double 0.0, double 0.0, double 0.0, double 0.0, double 0.0, double 0.0, double 0.0,
      [2 x <2 x double>] alignstack(8) [<2 x double> <double 7.0, double 8.0>, <2 x double> <double 9.0, double 10.0>])
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret i32 0
}
