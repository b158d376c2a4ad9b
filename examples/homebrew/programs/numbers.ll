; Arithmetic that the processor has no instruction for: 64-bit products and quotients, doubles and floats.

declare i32 @putchar(i32)

@factorial.title = private constant [7 x i8] c"20! = \00"
@power.title = private constant [27 x i8] c"1000000007^200 mod 2^64 = \00"
@e.title = private constant [5 x i8] c"e = \00"
@root.title = private constant [11 x i8] c"sqrt(2) = \00"

define i32 @main() {
entry:
  br label %series
series:
  %n = phi i32 [ 1, %entry ], [ %next, %series ]
  %product = phi i64 [ 1, %entry ], [ %factorial, %series ]
  %sum = phi double [ 1.0, %entry ], [ %e, %series ]
  %guess = phi float [ 1.0, %entry ], [ %root, %series ]
  %wide = zext i32 %n to i64
  %factorial = mul i64 %product, %wide
  %divisor = uitofp i64 %factorial to double
  %term = fdiv double 1.0, %divisor
  %e = fadd double %sum, %term
  %quotient = fdiv float 2.0, %guess
  %both = fadd float %guess, %quotient
  %root = fmul float %both, 0.5
  %next = add i32 %n, 1
  %more = icmp ule i32 %next, 20
  br i1 %more, label %series, label %report
report:
  call void @print_line(ptr @factorial.title, i64 %factorial, i32 0)
  %power = call i64 @raise(i64 1000000007, i32 200)
  call void @print_line(ptr @power.title, i64 %power, i32 0)
  %e.scaled = fmul double %e, 1.0e14
  %e.digits = fptoui double %e.scaled to i64
  call void @print_line(ptr @e.title, i64 %e.digits, i32 14)
  %root.scaled = fmul float %root, 1.0e6
  %root.digits = fptoui float %root.scaled to i64
  call void @print_line(ptr @root.title, i64 %root.digits, i32 6)
  ret i32 0
}

; Squaring would be quicker. This is here to keep a multiplier busy.
define internal i64 @raise(i64 %base, i32 %exponent) noinline {
entry:
  br label %step
step:
  %product = phi i64 [ 1, %entry ], [ %power, %step ]
  %left = phi i32 [ %exponent, %entry ], [ %fewer, %step ]
  %power = mul i64 %product, %base
  %fewer = sub i32 %left, 1
  %more = icmp ne i32 %fewer, 0
  br i1 %more, label %step, label %done
done:
  ret i64 %power
}

define internal void @print_line(ptr %title, i64 %digits, i32 %decimals) {
entry:
  br label %test
test:
  %p = phi ptr [ %title, %entry ], [ %next, %letter ]
  %byte = load i8, ptr %p
  %ends = icmp eq i8 %byte, 0
  br i1 %ends, label %number, label %letter
letter:
  %character = zext i8 %byte to i32
  call i32 @putchar(i32 %character)
  %next = getelementptr i8, ptr %p, i32 1
  br label %test
number:
  call void @print_digits(i64 %digits, i32 %decimals)
  call i32 @putchar(i32 10)
  ret void
}

; Prints the upper digits first, then the point if it belongs here, then the last digit.
define internal void @print_digits(i64 %digits, i32 %decimals) {
  %upper = udiv i64 %digits, 10
  %hasUpper = icmp ne i64 %upper, 0
  br i1 %hasUpper, label %rest, label %last
rest:
  %fewer = sub i32 %decimals, 1
  call void @print_digits(i64 %upper, i32 %fewer)
  %isFirstDecimal = icmp eq i32 %fewer, 0
  br i1 %isFirstDecimal, label %point, label %last
point:
  call i32 @putchar(i32 46)
  br label %last
last:
  %digit = urem i64 %digits, 10
  %narrow = trunc i64 %digit to i32
  %character = add i32 %narrow, 48
  call i32 @putchar(i32 %character)
  ret void
}
