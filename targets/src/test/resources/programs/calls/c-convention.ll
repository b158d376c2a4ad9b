; Arguments where the registers run out, to and from GCC's code.
; link: c-convention.c
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

declare i64 @c_pair_after_odd(i64, i128, i64, i64, i64, i64, i128, i64)
declare void @call_back()
declare void @llvm.va_start.p0(ptr)
declare void @llvm.va_copy.p0(ptr, ptr)

define i64 @pair_after_odd(i64 %a, i128 %b, i64 %c, i64 %d, i64 %e, i64 %f, i128 %g, i64 %h) {
  %r = call i64 @c_pair_after_odd(i64 %a, i128 %b, i64 %c, i64 %d, i64 %e, i64 %f, i128 %g, i64 %h)
  ret i64 %r
}

define double @floats_overflow(double %a, double, double, double, double, double, double, double,
                               float %b, double %c, i64 %d) {
  %b.wide = fpext float %b to double
  %d.real = sitofp i64 %d to double
  %ab = fadd double %a, %b.wide
  %cd = fadd double %c, %d.real
  %r = fadd double %ab, %cd
  ret double %r
}

define i64 @sum_pairs(i32 %count, ...) {
entry:
  %original = alloca [4 x i64]
  %list = alloca [4 x i64]
  call void @llvm.va_start.p0(ptr %original)
  call void @llvm.va_copy.p0(ptr %list, ptr %original)
  br label %loop
loop:
  %left = phi i32 [ %count, %entry ], [ %fewer, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %more, %loop ]
  %whole = va_arg ptr %list, i64
  %real = va_arg ptr %list, double
  %factor = fptosi double %real to i64
  %product = mul i64 %whole, %factor
  %more = add i64 %sum, %product
  %fewer = sub i32 %left, 1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  ret i64 %more
}

define preserve_mostcc i64 @most(i64 %n) noinline {
  call void @show(i64 %n)
  %r = add i64 %n, 1
  ret i64 %r
}

define preserve_allcc double @all(double %x, ptr nest %chain) noinline {
  %n = ptrtoint ptr %chain to i64
  call void @show(i64 %n)
  %r = fadd double %x, 1.0
  ret double %r
}

define i32 @main() {
  ; prints: 654321
  ; prints: 4321
  ; prints: 385
  call void @call_back()
  ; prints: 7
  %a = call preserve_mostcc i64 @most(i64 7)
  ; prints: 5
  %x = call preserve_allcc double @all(double 1.0, ptr nest inttoptr (i64 5 to ptr))
  ; prints: 8
  %b = call preserve_mostcc i64 @most(i64 %a)
  %n = fptosi double %x to i64
  %ab = mul i64 %a, %b
  %all = add i64 %ab, %n
  ; prints: 74
  call void @show(i64 %all)
  ret i32 0
}
