; Prints a greeting and the sum of the squares up to ten.
@format = private constant [28 x i8] c"Hello from Inlay! Sum: %d.\0A\00"

declare i32 @printf(ptr, ...)

define i32 @sum_of_squares(i32 %limit) {
entry:
  br label %loop

loop:
  %n = phi i32 [ 1, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %square = mul i32 %n, %n
  %total = add i32 %sum, %square
  %next = add i32 %n, 1
  %more = icmp sle i32 %next, %limit
  br i1 %more, label %loop, label %done

done:
  ret i32 %total
}

define i32 @main() {
  %sum = call i32 @sum_of_squares(i32 10)
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum)
  ret i32 0
}
