; Several computed jumps, with the same destinations and with overlapping ones.
@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

@program = constant [5 x ptr] [ptr blockaddress(@threaded, %double), ptr blockaddress(@threaded, %bump),
    ptr blockaddress(@threaded, %double), ptr blockaddress(@threaded, %double), ptr blockaddress(@threaded, %halt)]

define i64 @threaded(i64 %x) {
entry:
  %start = load ptr, ptr @program
  indirectbr ptr %start, [label %double, label %bump, label %halt]
double:
  %d.at = phi ptr [ @program, %entry ], [ %d.next, %double ], [ %b.next, %bump ]
  %d.in = phi i64 [ %x, %entry ], [ %d.out, %double ], [ %b.out, %bump ]
  %d.out = shl i64 %d.in, 1
  %d.next = getelementptr ptr, ptr %d.at, i64 1
  %d.target = load ptr, ptr %d.next
  indirectbr ptr %d.target, [label %double, label %bump, label %halt]
bump:
  %b.at = phi ptr [ @program, %entry ], [ %d.next, %double ], [ %b.next, %bump ]
  %b.in = phi i64 [ %x, %entry ], [ %d.out, %double ], [ %b.out, %bump ]
  %b.out = add i64 %b.in, 1
  %b.next = getelementptr ptr, ptr %b.at, i64 1
  %b.target = load ptr, ptr %b.next
  indirectbr ptr %b.target, [label %double, label %bump, label %halt]
halt:
  %result = phi i64 [ %x, %entry ], [ %d.out, %double ], [ %b.out, %bump ]
  ret i64 %result
}

define i64 @overlapping(i1 %first, i1 %second, i64 %x) {
entry:
  %a = select i1 %first, ptr blockaddress(@overlapping, %common), ptr blockaddress(@overlapping, %middle)
  indirectbr ptr %a, [label %common, label %middle]
middle:
  %y = mul i64 %x, 10
  %b = select i1 %second, ptr blockaddress(@overlapping, %common), ptr blockaddress(@overlapping, %own)
  indirectbr ptr %b, [label %common, label %own]
own:
  %z = add i64 %y, 1
  ret i64 %z
common:
  %result = phi i64 [ %x, %entry ], [ %y, %middle ]
  ret i64 %result
}

define i32 @main() {
  ; prints: 28
  %a = call i64 @threaded(i64 3)
  call void @show(i64 %a)
  ; prints: 4
  %b = call i64 @overlapping(i1 true, i1 true, i64 4)
  call void @show(i64 %b)
  ; prints: 40
  %c = call i64 @overlapping(i1 false, i1 true, i64 4)
  call void @show(i64 %c)
  ; prints: 41
  %d = call i64 @overlapping(i1 false, i1 false, i64 4)
  call void @show(i64 %d)
  ret i32 0
}
