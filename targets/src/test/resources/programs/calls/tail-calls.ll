; Each chain is deep enough to overflow the stack unless its calls are jumps.
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

; Under tailcc the callee may take more stack arguments than the caller was given.
define tailcc i64 @few(i64 %n, i64 %sum) {
  %done = icmp eq i64 %n, 0
  br i1 %done, label %stop, label %go
stop:
  ret i64 %sum
go:
  %r = tail call tailcc i64 @many(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 %sum, i64 2, i64 %n)
  ret i64 %r
}

define tailcc i64 @many(i64, i64, i64, i64, i64, i64, i64, i64, i64 %sum, i64 %step, i64 %n) {
  %less = sub i64 %n, 1
  %more = add i64 %sum, %step
  %r = tail call tailcc i64 @few(i64 %less, i64 %more)
  ret i64 %r
}

; The two objects change places in the area that holds them both.
define i64 @swap(ptr byval([3 x i64]) %a, ptr byval([3 x i64]) %b, i64 %n) {
  %done = icmp eq i64 %n, 0
  br i1 %done, label %stop, label %go
stop:
  %last = getelementptr i64, ptr %a, i64 2
  %value = load i64, ptr %last
  ret i64 %value
go:
  %less = sub i64 %n, 1
  %r = musttail call i64 @swap(ptr byval([3 x i64]) %b, ptr byval([3 x i64]) %a, i64 %less)
  ret i64 %r
}

define i32 @thunk(ptr %format, ...) {
  %rest = getelementptr i8, ptr %format, i64 1
  %r = musttail call i32 (ptr, ...) @printf(ptr %rest, ...)
  ret i32 %r
}

; x86_64: sibling:
; x86_64: jmp show
; aarch64: sibling:
; aarch64: b show
; riscv64: sibling:
; riscv64: tail show
define void @sibling(i64 %n) {
  %zero = icmp eq i64 %n, 0
  br i1 %zero, label %end, label %go
go:
  tail call void @show(i64 %n)
  br label %end
end:
  ret void
}

@first = constant [3 x i64] [i64 1, i64 2, i64 3]
@second = constant [3 x i64] [i64 4, i64 5, i64 6]
@mixed = constant [12 x i8] c"?%d %g %ld\0A\00"

define i32 @main() {
  ; prints: 6000000
  %sum = call tailcc i64 @few(i64 3000000, i64 0)
  call void @show(i64 %sum)
  ; prints: 6
  %swapped = call i64 @swap(ptr byval([3 x i64]) @first, ptr byval([3 x i64]) @second, i64 3000001)
  call void @show(i64 %swapped)
  ; prints: 1 2.5 3
  call i32 (ptr, ...) @thunk(ptr @mixed, i32 1, double 2.5, i64 3)
  ; prints: 9
  call void @sibling(i64 9)
  ret i32 0
}
