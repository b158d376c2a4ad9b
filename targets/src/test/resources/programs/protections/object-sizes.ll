; llvm.objectsize gives the bytes up to the end of an object in plain sight, which checked copies rely on.
; prints: 16 12 0 36 16 40 -1 0 15 19 -1

@format = private constant [45 x i8] c"%ld %ld %ld %ld %ld %ld %ld %ld %ld %ld %ld\0A\00"
@table = global [10 x i32] zeroinitializer
@outer = extern_weak global [10 x i32]

declare i32 @printf(ptr, ...)
declare ptr @calloc(i64, i64) allocsize(0, 1)

define i32 @main(i32 %argc) {
  %buffer = alloca [16 x i8]
  %whole = call i64 @llvm.objectsize.i64.p0(ptr %buffer, i1 false, i1 true, i1 false)
  %inside = getelementptr i8, ptr %buffer, i64 4
  %rest = call i64 @llvm.objectsize.i64.p0(ptr %inside, i1 false, i1 true, i1 false)
  %outside = getelementptr i8, ptr %buffer, i64 20
  %none = call i64 @llvm.objectsize.i64.p0(ptr %outside, i1 false, i1 true, i1 false)
  %global = call i64 @llvm.objectsize.i64.p0(ptr getelementptr (i32, ptr @table, i64 1), i1 false, i1 true, i1 false)
  %one = icmp eq i32 %argc, 1
  %either = select i1 %one, ptr %buffer, ptr @table
  %least = call i64 @llvm.objectsize.i64.p0(ptr %either, i1 true, i1 true, i1 false)
  %most = call i64 @llvm.objectsize.i64.p0(ptr %either, i1 false, i1 true, i1 false)
  %declared = call i64 @llvm.objectsize.i64.p0(ptr @outer, i1 false, i1 true, i1 false)
  %null = call i64 @llvm.objectsize.i64.p0(ptr null, i1 false, i1 false, i1 false)
  %heap = call ptr @calloc(i64 3, i64 5)
  %allocated = call i64 @llvm.objectsize.i64.p0(ptr %heap, i1 false, i1 true, i1 false)
  %count = add i32 %argc, 4
  %array = alloca i32, i32 %count
  %moved = getelementptr i8, ptr %array, i32 %argc
  %dynamic = call i64 @llvm.objectsize.i64.p0(ptr %moved, i1 false, i1 true, i1 true)
  %static = call i64 @llvm.objectsize.i64.p0(ptr %moved, i1 false, i1 true, i1 false)
  call i32 (ptr, ...) @printf(ptr @format, i64 %whole, i64 %rest, i64 %none, i64 %global, i64 %least, i64 %most,
                              i64 %declared, i64 %null, i64 %allocated, i64 %dynamic, i64 %static)
  ret i32 0
}
