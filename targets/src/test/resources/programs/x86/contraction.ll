; A product and a sum round once if both allow it. Words that a shuffle takes from a cleared lane are known to be zero.
; targets: x86_64
; flags: -mcpu=x86-64-v3
; prints: 1 -1 7 6
; x86_64: less:
; x86_64: vfmsub231sd
; x86_64: from:
; x86_64: vfnmadd231pd %ymm
; x86_64: exact:
; x86_64: vmulsd
; x86_64-not: vpsllq \$32

@format = private constant [13 x i8] c"%d %d %d %d\0A\00"

declare i32 @printf(ptr, ...)

define double @less(double %a, double %b, double %c) {
  %product = fmul contract double %a, %b
  %difference = fsub contract double %product, %c
  ret double %difference
}

define <4 x double> @from(<4 x double> %a, <4 x double> %b, <4 x double> %c) {
  %product = fmul contract <4 x double> %a, %b
  %difference = fsub contract <4 x double> %c, %product
  ret <4 x double> %difference
}

define double @exact(double %a, double %b, double %c) {
  %product = fmul double %a, %b
  %sum = fadd contract double %product, %c
  ret double %sum
}

define <2 x i64> @halves(<4 x i32> %words) {
  %odd = and <4 x i32> %words, <i32 0, i32 -1, i32 0, i32 -1>
  %down = shufflevector <4 x i32> %odd, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 0>
  %high = bitcast <4 x i32> %down to <2 x i64>
  %whole = bitcast <4 x i32> %words to <2 x i64>
  %low = and <2 x i64> %whole, splat (i64 4294967295)
  %product = mul <2 x i64> %low, %high
  ret <2 x i64> %product
}

define i32 @main() {
  %a = call double @less(double 2.0, double 3.0, double 5.0)
  %all = call <4 x double> @from(<4 x double> splat (double 2.0), <4 x double> splat (double 3.0), <4 x double> splat (double 5.0))
  %b = extractelement <4 x double> %all, i32 3
  %c = call double @exact(double 2.0, double 3.0, double 1.0)
  %products = call <2 x i64> @halves(<4 x i32> <i32 9, i32 9, i32 2, i32 3>)
  %d = extractelement <2 x i64> %products, i32 1
  %first = fptosi double %a to i32
  %second = fptosi double %b to i32
  %third = fptosi double %c to i32
  %fourth = trunc i64 %d to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %second, i32 %third, i32 %fourth)
  ret i32 0
}
