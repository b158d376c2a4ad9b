; Line tables for three functions: one in a comdat, and one from a file with an awkward name.

$square = comdat any

@count = thread_local global i32 6
@format = private unnamed_addr constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define linkonce_odr i32 @square(i32 %n) noinline comdat !dbg !10 {
  %product = mul i32 %n, %n, !dbg !11
  %printed = call i32 (ptr, ...) @printf(ptr @format, i32 %product), !dbg !12
  ret i32 %product, !dbg !13
}

define i32 @next(i32 %n) noinline !dbg !20 {
  %more = add i32 %n, 1, !dbg !21
  %result = call i32 @square(i32 %more), !dbg !22
  %less = sub i32 %result, 49, !dbg !23
  ret i32 %less, !dbg !23
}

define i32 @main() !dbg !30 {
  %n = load i32, ptr @count, !dbg !31
  %result = call i32 @next(i32 %n), !dbg !32
  %status = mul i32 %result, %n, !dbg !33
  ret i32 %status, !dbg !33
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: LineTablesOnly)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "main.c", directory: "/source")
!3 = !DIFile(filename: "a \22b\22.h", directory: "/source")
!4 = !DISubroutineType(types: !{})

!10 = distinct !DISubprogram(name: "square", file: !3, line: 3, scopeLine: 3, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 4, column: 5, scope: !10)
!12 = !DILocation(line: 5, column: 5, scope: !10)
!13 = !DILocation(line: 6, column: 5, scope: !10)
!20 = distinct !DISubprogram(name: "next", file: !2, line: 10, scopeLine: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 11, column: 3, scope: !20)
!22 = !DILocation(line: 1200, column: 3, scope: !20)
!23 = !DILocation(line: 13, column: 3, scope: !20)
!30 = distinct !DISubprogram(name: "main", file: !2, line: 20, scopeLine: 20, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocation(line: 21, column: 3, scope: !30)
!32 = !DILocation(line: 22, column: 3, scope: !30)
!33 = !DILocation(line: 23, column: 3, scope: !30)
