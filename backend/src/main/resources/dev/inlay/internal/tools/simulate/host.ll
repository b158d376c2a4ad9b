; The C functions through which a simulated program reaches the outside. HostServices answers them.

@__inlay_request = global [4 x i64] zeroinitializer, align 8

; The simulator serves the request whenever this is entered, and leaves the answer in its first word.
define void @__inlay_host() noinline {
  ret void
}

define internal i64 @ask_host(i64 %service, i64 %first, i64 %second, i64 %third) noinline {
  store i64 %service, ptr @__inlay_request, align 8
  store i64 %first, ptr getelementptr (i8, ptr @__inlay_request, i32 8), align 8
  store i64 %second, ptr getelementptr (i8, ptr @__inlay_request, i32 16), align 8
  store i64 %third, ptr getelementptr (i8, ptr @__inlay_request, i32 24), align 8
  call void @__inlay_host()
  %answer = load i64, ptr @__inlay_request, align 8
  ret i64 %answer
}

define void @_exit(i32 %status) {
  %wide = sext i32 %status to i64
  call i64 @ask_host(i64 ${EXIT}, i64 %wide, i64 0, i64 0)
  unreachable
}

define void @abort() {
  call i64 @ask_host(i64 ${ABORT}, i64 0, i64 0, i64 0)
  unreachable
}

define internal ${SIZE} @transfer(i64 %service, i32 %file, ptr %buffer, ${SIZE} %size) {
  %first = sext i32 %file to i64
  %second = ptrtoint ptr %buffer to i64
  %third = resize ${SIZE} %size to i64
  %count = call i64 @ask_host(i64 %service, i64 %first, i64 %second, i64 %third)
  %result = resize i64 %count to ${SIZE}
  ret ${SIZE} %result
}

define ${SIZE} @read(i32 %file, ptr %buffer, ${SIZE} %size) {
  %count = call ${SIZE} @transfer(i64 ${READ}, i32 %file, ptr %buffer, ${SIZE} %size)
  ret ${SIZE} %count
}

define ${SIZE} @write(i32 %file, ptr %buffer, ${SIZE} %size) {
  %count = call ${SIZE} @transfer(i64 ${WRITE}, i32 %file, ptr %buffer, ${SIZE} %size)
  ret ${SIZE} %count
}

define ptr @malloc(${SIZE} %size) {
  %wide = resize ${SIZE} %size to i64
  %address = call i64 @ask_host(i64 ${ALLOCATE}, i64 %wide, i64 0, i64 0)
  %block = inttoptr i64 %address to ptr
  ret ptr %block
}

define ptr @calloc(${SIZE} %count, ${SIZE} %each) {
  %product = call { ${SIZE}, i1 } @llvm.umul.with.overflow.${SIZE}(${SIZE} %count, ${SIZE} %each)
  %wrapped = extractvalue { ${SIZE}, i1 } %product, 0
  %overflows = extractvalue { ${SIZE}, i1 } %product, 1
  %size = select i1 %overflows, ${SIZE} -1, ${SIZE} %wrapped
  %block = call ptr @malloc(${SIZE} %size)
  %failed = icmp eq ptr %block, null
  %cleared = select i1 %failed, ${SIZE} 0, ${SIZE} %size
  %result = call ptr @memset(ptr %block, i32 0, ${SIZE} %cleared)
  ret ptr %result
}

define ptr @realloc(ptr %old, ${SIZE} %size) {
  %first = ptrtoint ptr %old to i64
  %second = resize ${SIZE} %size to i64
  %address = call i64 @ask_host(i64 ${REALLOCATE}, i64 %first, i64 %second, i64 0)
  %block = inttoptr i64 %address to ptr
  ret ptr %block
}

define void @free(ptr %block) {
  %address = ptrtoint ptr %block to i64
  call i64 @ask_host(i64 ${FREE}, i64 %address, i64 0, i64 0)
  ret void
}

; A stream is only the number of its file, and has no buffer.
@stdout = global ptr inttoptr (i32 1 to ptr)
@stderr = global ptr inttoptr (i32 2 to ptr)

define signext i32 @fflush(ptr %stream) {
  ret i32 0
}

define ${SIZE} @fwrite(ptr %buffer, ${SIZE} %each, ${SIZE} %count, ptr %stream) {
  %file = ptrtoint ptr %stream to i32
  %size = mul ${SIZE} %each, %count
  %written = call ${SIZE} @write(i32 signext %file, ptr %buffer, ${SIZE} %size)
  %succeeded = icmp sgt ${SIZE} %written, 0
  %result = select i1 %succeeded, ${SIZE} %count, ${SIZE} 0
  ret ${SIZE} %result
}

define signext i32 @fputs(ptr %string, ptr %stream) {
  %file = ptrtoint ptr %stream to i32
  %length = call ${SIZE} @strlen(ptr %string)
  %written = call ${SIZE} @write(i32 signext %file, ptr %string, ${SIZE} %length)
  %result = resize ${SIZE} %written to i32
  ret i32 %result
}

define signext i32 @fputc(i32 %character, ptr %stream) {
  %file = ptrtoint ptr %stream to i32
  %cell = alloca i8
  %byte = trunc i32 %character to i8
  store i8 %byte, ptr %cell
  %written = call ${SIZE} @write(i32 signext %file, ptr %cell, ${SIZE} 1)
  %succeeded = icmp eq ${SIZE} %written, 1
  %unsigned = zext i8 %byte to i32
  %result = select i1 %succeeded, i32 %unsigned, i32 -1
  ret i32 %result
}

define signext i32 @putc(i32 %character, ptr %stream) {
  %result = tail call i32 @fputc(i32 signext %character, ptr %stream)
  ret i32 %result
}

define signext i32 @putchar(i32 %character) {
  %result = tail call i32 @fputc(i32 signext %character, ptr inttoptr (i32 1 to ptr))
  ret i32 %result
}

define signext i32 @puts(ptr %string) {
  call i32 @fputs(ptr %string, ptr inttoptr (i32 1 to ptr))
  %result = tail call i32 @putchar(i32 signext 10)
  ret i32 %result
}

; Hands the host a format, then each argument of the type that it asks for.
define internal void @format_arguments(ptr %format, ptr %list) {
entry:
  %address = ptrtoint ptr %format to i64
  %first = call i64 @ask_host(i64 ${FORMAT}, i64 %address, i64 0, i64 0)
  br label %fetch
fetch:
  %wanted = phi i64 [ %first, %entry ], [ %next, %give ]
  switch i64 %wanted, label %done [ i64 1, label %int
                                    i64 2, label %long
                                    i64 3, label %double ]
int:
  %i = va_arg ptr %list, i32
  %extended = sext i32 %i to i64
  br label %give
long:
  %l = va_arg ptr %list, i64
  br label %give
double:
  %d = va_arg ptr %list, double
  %bits = bitcast double %d to i64
  br label %give
give:
  %argument = phi i64 [ %extended, %int ], [ %l, %long ], [ %bits, %double ]
  %next = call i64 @ask_host(i64 ${FORMAT_ARGUMENT}, i64 %argument, i64 0, i64 0)
  br label %fetch
done:
  ret void
}

define signext i32 @printf(ptr %format, ...) {
  %list = alloca [8 x i64], align 16
  call void @llvm.va_start.p0(ptr %list)
  call void @format_arguments(ptr %format, ptr %list)
  call void @llvm.va_end.p0(ptr %list)
  %length = call i64 @ask_host(i64 ${FORMAT_TO_FILE}, i64 1, i64 0, i64 0)
  %result = trunc i64 %length to i32
  ret i32 %result
}

define signext i32 @fprintf(ptr %stream, ptr %format, ...) {
  %list = alloca [8 x i64], align 16
  call void @llvm.va_start.p0(ptr %list)
  call void @format_arguments(ptr %format, ptr %list)
  call void @llvm.va_end.p0(ptr %list)
  %file = ptrtoint ptr %stream to i64
  %length = call i64 @ask_host(i64 ${FORMAT_TO_FILE}, i64 %file, i64 0, i64 0)
  %result = trunc i64 %length to i32
  ret i32 %result
}

define signext i32 @sprintf(ptr %buffer, ptr %format, ...) {
  %list = alloca [8 x i64], align 16
  call void @llvm.va_start.p0(ptr %list)
  call void @format_arguments(ptr %format, ptr %list)
  call void @llvm.va_end.p0(ptr %list)
  %address = ptrtoint ptr %buffer to i64
  %length = call i64 @ask_host(i64 ${FORMAT_TO_MEMORY}, i64 %address, i64 -1, i64 0)
  %result = trunc i64 %length to i32
  ret i32 %result
}

define signext i32 @snprintf(ptr %buffer, ${SIZE} %size, ptr %format, ...) {
  %list = alloca [8 x i64], align 16
  call void @llvm.va_start.p0(ptr %list)
  call void @format_arguments(ptr %format, ptr %list)
  call void @llvm.va_end.p0(ptr %list)
  %address = ptrtoint ptr %buffer to i64
  %room = resize ${SIZE} %size to i64
  %length = call i64 @ask_host(i64 ${FORMAT_TO_MEMORY}, i64 %address, i64 %room, i64 0)
  %result = trunc i64 %length to i32
  ret i32 %result
}
