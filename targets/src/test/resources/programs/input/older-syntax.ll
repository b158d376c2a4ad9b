; IR as LLVM 14 wrote it: typed pointers, constant expressions that are gone since, and calls for debug records.
; prints: 30 1 20 7
%pair = type { i32, %pair* }

@numbers = internal global [3 x i32] [i32 10, i32 20, i32 30]
@head = internal global %pair { i32 7, %pair* @head }
@last = internal global i8* getelementptr (i8, i8* bitcast ([3 x i32]* @numbers to i8*), i64 8)
@format = private constant [13 x i8] c"%d %d %d %d\0A\00"

declare i32 @printf(i8* nocapture readonly, ...)
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) argmemonly
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1 immarg)
declare void @llvm.dbg.value(metadata, metadata, metadata) readnone

define i32 @main() {
  %slot = alloca %pair
  %bytes = bitcast %pair* %slot to i8*
  call void @llvm.lifetime.start.p0i8(i64 16, i8* %bytes)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %bytes, i8* bitcast (%pair* @head to i8*), i64 16, i1 false)
  %link = getelementptr inbounds %pair, %pair* %slot, i64 0, i32 1
  %next = load %pair*, %pair** %link
  %field = getelementptr inbounds %pair, %pair* %next, i64 0, i32 0
  %seven = load i32, i32* %field
  call void @llvm.dbg.value(metadata i32 %seven, metadata !0, metadata !DIExpression())
  %pointer = load i32*, i32** bitcast (i8** @last to i32**)
  %thirty = load i32, i32* %pointer
  %twenty = load i32, i32* select (i1 icmp eq (%pair* @head, %pair* null), i32* null,
      i32* getelementptr inbounds ([3 x i32], [3 x i32]* @numbers, i64 0, i64 1))
  call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([13 x i8], [13 x i8]* @format, i64 0, i64 0), i32 %thirty,
      i32 zext (i1 icmp ne (i64 ptrtoint (%pair* @head to i64), i64 0) to i32), i32 %twenty, i32 %seven)
  ret i32 0
}

!0 = !{}
