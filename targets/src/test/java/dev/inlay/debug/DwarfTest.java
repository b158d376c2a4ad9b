package dev.inlay.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The DWARF itself, as LLVM's tools read it. */
class DwarfTest {
    private static final String METADATA = """
            !llvm.dbg.cu = !{!0}
            !llvm.module.flags = !{!9}
            !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
            !1 = !DIFile(filename: "a.c", directory: "/src")
            !2 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !8, spFlags: DISPFlagDefinition, unit: !0)
            !3 = !DILocation(line: 2, scope: !2)
            !4 = !DILocalVariable(name: "x", scope: !2, file: !1, line: 2, type: !5)
            !5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
            !8 = !DISubroutineType(types: !{null})
            !9 = !{i32 2, !"Debug Info Version", i32 3}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
            X86_64,  orders.c,   -O2,           5
            X86_64,  threads.c,  -O2,           5
            AARCH64, shapes.cpp, -O2 -gdwarf-4, 4
            ARM,     shapes.cpp, -O2,           5
            RISCV64, orders.c,   -O0 -Xclang -disable-O0-optnone, 5
            """)
    void verifiesMatchesBitcodeAndLeavesTheCodeAlone(DebugTarget target, String source, String flags, int version)
            throws IOException {
        DebugPrograms programs = new DebugPrograms(folder, target);
        programs.clang(source, flags);
        Tools.run(folder, "llvm-as-22", "input.ll");
        Tools.run(folder, "opt-22", "-strip-debug", "-S", "input.ll", "-o", "bare.ll");
        assertThat(programs.compile("input.ll", "text.o", "-O2"))
                .hasSameBinaryContentAs(programs.compile("input.bc", "bitcode.o", "-O2"));
        assertThat(Tools.run(folder, "llvm-dwarfdump-22", "--verify", "text.o")).doesNotContain("warning");
        assertThat(Tools.run(folder, "llvm-dwarfdump-22", "text.o")).contains("version = 0x000" + version);
        assertThat(instructions(programs.compile("input.ll", "full.s", "-O2")))
                .isEqualTo(instructions(programs.compile("bare.ll", "bare.s", "-O2")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#dbg_value(i64 %a, !4, !DIExpression(), !3)' | DW_OP_reg5 RDI
            'call void @llvm.dbg.value(metadata i64 %a, metadata !4, metadata !DIExpression()), !dbg !3' | DW_OP_reg5 RDI
            '#dbg_value(i64 -2, !4, !DIExpression(), !3)' | DW_OP_consts -2, DW_OP_stack_value
            '#dbg_value(i32 7, !4, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !3)' | DW_OP_piece 0x4, DW_OP_lit7, DW_OP_stack_value, DW_OP_piece 0x4
            '#dbg_value(!DIArgList(i64 %a, i64 %b), !4, !DIExpression(DW_OP_LLVM_arg, 1, DW_OP_LLVM_arg, 0, DW_OP_minus, DW_OP_stack_value), !3)' | DW_OP_breg4 RSI+0, DW_OP_breg5 RDI+0, DW_OP_minus, DW_OP_stack_value
            """)
    void translatesRecords(String record, String location) throws IOException {
        assertThat(dump(record, METADATA)).contains(location);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#dbg_value(i64 poison, !4, !DIExpression(), !3)'
            '#dbg_value(i64 %a, !4, !DIExpression(DW_OP_LLVM_entry_value, 1), !3)'
            '#dbg_value(i64 %a, !4, !DIExpression(DW_OP_constu, 3, DW_OP_mod, DW_OP_stack_value), !3)'
            """)
    void leavesOutWhatItCannotState(String record) throws IOException {
        assertThat(dump(record, METADATA)).contains("(\"x\")").doesNotContain("DW_AT_location");
    }

    @ParameterizedTest
    @CsvSource({"7, true", "8, false"})
    void sharedCodeShowsOnlyWhatHoldsOnEveryPath(int second, boolean shown) throws IOException {
        String dump = dump("""
                  switch i64 %%a, label %%rest [i64 10, label %%one  i64 99, label %%other], !dbg !3
                one:
                  #dbg_value(i64 7, !4, !DIExpression(), !3)
                  call void @g(i64 1, i64 2), !dbg !3
                  unreachable
                other:
                  #dbg_value(i64 %d, !4, !DIExpression(), !3)
                  call void @g(i64 1, i64 2), !dbg !3
                  unreachable
                rest:""".formatted(second), METADATA);

        assertThat(Tools.run(folder, "llvm-objdump-22", "-d", "out.o")).containsOnlyOnce("$0x2, %esi");
        assertThat(dump.contains("DW_OP_lit7")).isEqualTo(shown);
        assertThat(dump).doesNotContain("DW_OP_lit8");
    }

    @Test
    void cutsCyclesOfMetadata() throws IOException {
        String cycles = METADATA.replace("line: 2, scope: !2", "line: 2, scope: !6, inlinedAt: !3")
                        .replace("type: !5", "type: !7")
                        .replace("!{null}", "!{!7}")
                + "!6 = !DILexicalBlock(scope: !6)\n"
                + "!7 = !DIDerivedType(tag: DW_TAG_typedef, name: \"loop\", scope: !7, baseType: !7)\n";
        assertThat(dump("#dbg_value(i64 %a, !4, !DIExpression(), !3)", cycles)).contains("(\"loop\")");
    }

    private String dump(String record, String metadata) throws IOException {
        Files.writeString(folder.resolve("input.ll"), """
                target triple = "x86_64-linux-gnu"
                declare void @g(i64, i64)
                declare void @llvm.dbg.value(metadata, metadata, metadata)
                define void @f(i64 %a, i64 %b) !dbg !2 {
                """ + record + """

                  call void @g(i64 %a, i64 %b), !dbg !3
                  ret void, !dbg !3
                }
                """ + metadata);
        new DebugPrograms(folder, DebugTarget.X86_64).compile("input.ll", "out.o", "-O2");
        return Tools.run(folder, "llvm-dwarfdump-22", "out.o");
    }

    private static List<String> instructions(Path assembly) throws IOException {
        return Files.readAllLines(assembly).stream()
                .filter(line -> line.matches("\t[a-z].*"))
                .toList();
    }
}
