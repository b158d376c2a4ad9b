; memcpy and its kin, and C's common string functions. Whole words are moved only where they are aligned.

define ptr @memcpy(ptr %to, ptr %from, ${SIZE} %size) {
entry:
  %a = ptrtoint ptr %to to ${SIZE}
  %b = ptrtoint ptr %from to ${SIZE}
  %both = or ${SIZE} %a, %b
  %misalignment = urem ${SIZE} %both, ${WORD_BYTES}
  %aligned = icmp eq ${SIZE} %misalignment, 0
  %whole = and ${SIZE} %size, -${WORD_BYTES}
  %inWords = select i1 %aligned, ${SIZE} %whole, ${SIZE} 0
  br label %words
words:
  %i = phi ${SIZE} [ 0, %entry ], [ %nextWord, %word ]
  %wordsLeft = icmp ne ${SIZE} %i, %inWords
  br i1 %wordsLeft, label %word, label %bytes
word:
  %p = getelementptr i8, ptr %from, ${SIZE} %i
  %q = getelementptr i8, ptr %to, ${SIZE} %i
  %w = load ${SIZE}, ptr %p, align ${WORD_BYTES}
  store ${SIZE} %w, ptr %q, align ${WORD_BYTES}
  %nextWord = add ${SIZE} %i, ${WORD_BYTES}
  br label %words
bytes:
  %j = phi ${SIZE} [ %i, %words ], [ %nextByte, %byte ]
  %bytesLeft = icmp ne ${SIZE} %j, %size
  br i1 %bytesLeft, label %byte, label %done
byte:
  %r = getelementptr i8, ptr %from, ${SIZE} %j
  %s = getelementptr i8, ptr %to, ${SIZE} %j
  %c = load i8, ptr %r
  store i8 %c, ptr %s
  %nextByte = add ${SIZE} %j, 1
  br label %bytes
done:
  ret ptr %to
}

define ptr @memmove(ptr %to, ptr %from, ${SIZE} %size) {
entry:
  %backward = icmp ugt ptr %to, %from
  %last = sub ${SIZE} %size, 1
  %first = select i1 %backward, ${SIZE} %last, ${SIZE} 0
  %end = select i1 %backward, ${SIZE} -1, ${SIZE} %size
  %stride = select i1 %backward, ${SIZE} -1, ${SIZE} 1
  br label %test
test:
  %i = phi ${SIZE} [ %first, %entry ], [ %next, %byte ]
  %more = icmp ne ${SIZE} %i, %end
  br i1 %more, label %byte, label %done
byte:
  %p = getelementptr i8, ptr %from, ${SIZE} %i
  %q = getelementptr i8, ptr %to, ${SIZE} %i
  %c = load i8, ptr %p
  store i8 %c, ptr %q
  %next = add ${SIZE} %i, %stride
  br label %test
done:
  ret ptr %to
}

define ptr @memset(ptr %to, i32 %value, ${SIZE} %size) {
entry:
  %c = trunc i32 %value to i8
  %end = getelementptr i8, ptr %to, ${SIZE} %size
  br label %test
test:
  %p = phi ptr [ %to, %entry ], [ %next, %byte ]
  %more = icmp ne ptr %p, %end
  br i1 %more, label %byte, label %done
byte:
  store i8 %c, ptr %p
  %next = getelementptr i8, ptr %p, i32 1
  br label %test
done:
  ret ptr %to
}

define internal i32 @compare_bytes(ptr %left, ptr %right, ${SIZE} %size, i1 %areStrings) {
entry:
  br label %test
test:
  %i = phi ${SIZE} [ 0, %entry ], [ %next, %byte ]
  %more = icmp ne ${SIZE} %i, %size
  br i1 %more, label %byte, label %done
byte:
  %p = getelementptr i8, ptr %left, ${SIZE} %i
  %q = getelementptr i8, ptr %right, ${SIZE} %i
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %difference = sub i32 %x, %y
  %next = add ${SIZE} %i, 1
  %differs = icmp ne i32 %difference, 0
  %isZero = icmp eq i32 %x, 0
  %ends = and i1 %isZero, %areStrings
  %stops = or i1 %differs, %ends
  br i1 %stops, label %done, label %test
done:
  %result = phi i32 [ 0, %test ], [ %difference, %byte ]
  ret i32 %result
}

define signext i32 @memcmp(ptr %left, ptr %right, ${SIZE} %size) {
  %result = tail call i32 @compare_bytes(ptr %left, ptr %right, ${SIZE} %size, i1 false)
  ret i32 %result
}

define signext i32 @bcmp(ptr %left, ptr %right, ${SIZE} %size) {
  %result = tail call i32 @compare_bytes(ptr %left, ptr %right, ${SIZE} %size, i1 false)
  ret i32 %result
}

define signext i32 @strncmp(ptr %left, ptr %right, ${SIZE} %size) {
  %result = tail call i32 @compare_bytes(ptr %left, ptr %right, ${SIZE} %size, i1 true)
  ret i32 %result
}

define signext i32 @strcmp(ptr %left, ptr %right) {
  %result = tail call i32 @compare_bytes(ptr %left, ptr %right, ${SIZE} -1, i1 true)
  ret i32 %result
}

; The index of the first byte that is one of two, or the size if there is none.
define internal ${SIZE} @find_byte(ptr %bytes, i8 %one, i8 %other, ${SIZE} %size) {
entry:
  br label %test
test:
  %i = phi ${SIZE} [ 0, %entry ], [ %next, %byte ]
  %more = icmp ne ${SIZE} %i, %size
  br i1 %more, label %byte, label %done
byte:
  %p = getelementptr i8, ptr %bytes, ${SIZE} %i
  %c = load i8, ptr %p
  %next = add ${SIZE} %i, 1
  %isOne = icmp eq i8 %c, %one
  %isOther = icmp eq i8 %c, %other
  %found = or i1 %isOne, %isOther
  br i1 %found, label %done, label %test
done:
  ret ${SIZE} %i
}

define ptr @memchr(ptr %bytes, i32 %value, ${SIZE} %size) {
  %c = trunc i32 %value to i8
  %i = call ${SIZE} @find_byte(ptr %bytes, i8 %c, i8 %c, ${SIZE} %size)
  %p = getelementptr i8, ptr %bytes, ${SIZE} %i
  %found = icmp ne ${SIZE} %i, %size
  %result = select i1 %found, ptr %p, ptr null
  ret ptr %result
}

define ptr @strchr(ptr %string, i32 %value) {
  %c = trunc i32 %value to i8
  %i = call ${SIZE} @find_byte(ptr %string, i8 %c, i8 0, ${SIZE} -1)
  %p = getelementptr i8, ptr %string, ${SIZE} %i
  %stop = load i8, ptr %p
  %found = icmp eq i8 %stop, %c
  %result = select i1 %found, ptr %p, ptr null
  ret ptr %result
}

define ${SIZE} @strlen(ptr %string) {
  %length = tail call ${SIZE} @find_byte(ptr %string, i8 0, i8 0, ${SIZE} -1)
  ret ${SIZE} %length
}

define ptr @strcpy(ptr %to, ptr %from) {
  %length = call ${SIZE} @strlen(ptr %from)
  %size = add ${SIZE} %length, 1
  %result = tail call ptr @memcpy(ptr %to, ptr %from, ${SIZE} %size)
  ret ptr %result
}

define ptr @strncpy(ptr %to, ptr %from, ${SIZE} %size) {
  %length = call ${SIZE} @find_byte(ptr %from, i8 0, i8 0, ${SIZE} %size)
  %end = getelementptr i8, ptr %to, ${SIZE} %length
  %rest = sub ${SIZE} %size, %length
  call ptr @memset(ptr %end, i32 0, ${SIZE} %rest)
  %result = tail call ptr @memcpy(ptr %to, ptr %from, ${SIZE} %length)
  ret ptr %result
}

define ptr @strcat(ptr %to, ptr %from) {
  %length = call ${SIZE} @strlen(ptr %to)
  %end = getelementptr i8, ptr %to, ${SIZE} %length
  call ptr @strcpy(ptr %end, ptr %from)
  ret ptr %to
}
