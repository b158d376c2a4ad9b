; Shapes for which x86-64 has something shorter than the plain way.
; targets: x86_64
; prints: 7 -4 6 1 0
; prints: 1.0 2.0 3.0 4.0

@format = private constant [21 x i8] c"%ld %ld %ld %ld %ld\0A\00"
@floats = private constant [21 x i8] c"%.1f %.1f %.1f %.1f\0A\00"
@text = private constant [4 x i8] c"\01\02\03\00"

declare i32 @printf(ptr, ...)

; One multiplication gives both halves.
; x86_64: folded:
; x86_64: mulq
; x86_64-not: imulq
define i64 @folded(i64 %a, i64 %b) noinline {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %p = mul i128 %x, %y
  %upper = lshr i128 %p, 64
  %high = trunc i128 %upper to i64
  %low = trunc i128 %p to i64
  %r = xor i64 %high, %low
  ret i64 %r
}

; A loaded byte needs no second extension after a phi.
; x86_64-not: movl %e.., %e..
define i64 @sum(ptr %p) noinline {
entry:
  %first = load i8, ptr %p
  br label %loop
loop:
  %byte = phi i8 [ %first, %entry ], [ %next, %loop ]
  %at = phi ptr [ %p, %entry ], [ %on, %loop ]
  %total = phi i64 [ 0, %entry ], [ %more, %loop ]
  %wide = zext i8 %byte to i64
  %more = add i64 %total, %wide
  %on = getelementptr i8, ptr %at, i64 1
  %next = load i8, ptr %on
  %done = icmp eq i8 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %more
}

; x86_64: same:
; x86_64: cmpb \S+, %.l
define i64 @same(ptr %p, ptr %q) noinline {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %equal = icmp eq i8 %a, %b
  %r = zext i1 %equal to i64
  ret i64 %r
}

; x86_64: build:
; x86_64: punpckldq
; x86_64: punpckldq
; x86_64: movlhps
; x86_64-not: shufps
define <4 x float> @build(float %a, float %b, float %c, float %d) noinline {
  %1 = insertelement <4 x float> poison, float %a, i32 0
  %2 = insertelement <4 x float> %1, float %b, i32 1
  %3 = insertelement <4 x float> %2, float %c, i32 2
  %4 = insertelement <4 x float> %3, float %d, i32 3
  ret <4 x float> %4
}

define i32 @main() {
  %small = call i64 @folded(i64 7, i64 1)
  %large = call i64 @folded(i64 -1, i64 5)
  %shifted = add i64 %large, -3
  %sum = call i64 @sum(ptr @text)
  %second = getelementptr i8, ptr @text, i64 1
  %yes = call i64 @same(ptr @text, ptr @text)
  %no = call i64 @same(ptr @text, ptr %second)
  call i32 (ptr, ...) @printf(ptr @format, i64 %small, i64 %shifted, i64 %sum, i64 %yes, i64 %no)
  %v = call <4 x float> @build(float 1.0, float 2.0, float 3.0, float 4.0)
  %w = fpext <4 x float> %v to <4 x double>
  %a = extractelement <4 x double> %w, i32 0
  %b = extractelement <4 x double> %w, i32 1
  %c = extractelement <4 x double> %w, i32 2
  %d = extractelement <4 x double> %w, i32 3
  call i32 (ptr, ...) @printf(ptr @floats, double %a, double %b, double %c, double %d)
  ret i32 0
}
