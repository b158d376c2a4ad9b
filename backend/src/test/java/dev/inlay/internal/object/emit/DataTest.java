package dev.inlay.internal.object.emit;

import static dev.inlay.internal.object.emit.DataOnly.BIG_32;
import static dev.inlay.internal.object.emit.DataOnly.LITTLE_64;
import static dev.inlay.internal.object.emit.DataOnly.REL_32;
import static dev.inlay.internal.object.emit.DataOnly.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.internal.object.output.NeedsAssembler;
import dev.inlay.internal.support.CompileError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            i1 true                                 | 01                       | 01
            i17 -2                                  | feff0100                 | 01fffe00
            i64 258                                 | 0201000000000000         | 0000000000000102
            half 1.0                                | 003c                     | 3c00
            {i8, i32} {i8 1, i32 2}                 | 0100000002000000         | 0100000000000002
            <{i8, i16}> <{i8 1, i16 2}>             | 010200                   | 010002
            [2 x i16] [i16 undef, i16 -1]           | 0000ffff                 | 0000ffff
            <3 x i8> splat (i8 7)                   | 07070700                 | 07070700
            <4 x i1> <i1 1, i1 1, i1 0, i1 0>       | 03                       | 0c
            <2 x i12> <i12 291, i12 1110>           | 23614500                 | 12345600
            i128 18446744073709551618 | 02000000000000000100000000000000 | 00000000000000010000000000000002
            """)
    void laysConstantsOutInEitherByteOrder(String constant, String little, String big) throws Exception {
        assertThat(contents(object(LITTLE_64, "@g = global " + constant), ".data"))
                .isEqualTo(little);
        assertThat(contents(object(BIG_32, "@g = global " + constant), ".data")).isEqualTo(big);
        assertThat(contents(assembled("@g = global " + constant), ".data")).isEqualTo(little);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            global i32 0                                   | .bss .*NOBITS .* WA
            global [17 x i8] zeroinitializer               | .bss (?=.* 16\\n).* WA
            constant i32 0                                 | .rodata .* A
            constant ptr @g                                | .data.rel.ro .* WA
            thread_local global i32 1                      | .tdata .* WAT
            thread_local global i32 0                      | .tbss .*NOBITS .* WAT
            private unnamed_addr constant [2 x i8] c"a\\00" | .rodata.str1.1 .* 01 AMS
            private unnamed_addr constant i64 5            | .rodata.cst8 .* 08 +AM
            constant i32 1, section ".data.mine"           | .data.mine .* WA
            global ptr null, section ".init_array.5"       | .init_array.5 +INIT_ARRAY .* WA
            """)
    void choosesSections(String definition, String header) throws Exception {
        String ir = "@g = " + definition;
        assertThat(readelf("-S", object(BIG_32, ir))).containsPattern(header + " ");
        assertThat(readelf("-S", assembled(ir))).containsPattern(header + " ");
    }

    @Test
    void objectsHaveTheSymbolsAndRelocationsThatTheAssemblerGives() throws Exception {
        String ir = """
                $shared = comdat any
                $nameless = comdat any
                @shared = linkonce_odr hidden global [2 x ptr] [ptr @weak, ptr getelementptr (i8, ptr @outside, i64 -3)], comdat
                @member = weak_odr protected global i16 1, comdat($nameless)
                @weak = extern_weak global i8
                @outside = external global i8
                @unused = external hidden global i8
                @common = common global [3 x i32] zeroinitializer, align 16
                @local = internal thread_local global i64 1
                @alias = alias i8, getelementptr (i8, ptr @second, i64 1)
                @second = alias i16, ptr @member
                @relative = global i32 trunc (i64 sub (i64 ptrtoint (ptr @outside to i64), i64 ptrtoint (ptr @relative to i64)) to i32)
                @llvm.used = appending global [1 x ptr] [ptr @relative], section "llvm.metadata"
                """;
        Path ours = object(LITTLE_64, ir);
        Path theirs = assembled(ir);
        assertThat(run("nm", "-S", ours.toString())).contains("relative").isEqualTo(run("nm", "-S", theirs.toString()));
        assertThat(relocations(ours)).hasSize(3).containsExactlyInAnyOrderElementsOf(relocations(theirs));
        assertThat(readelf("-a", ours)).contains("[nameless] contains 1", "WAR").doesNotContain("Warning", "Error");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "a;.globl injected", "a\"b", "a\\", "%rax", "1f", "$x", "a#b", ".L0_start", "é"})
    void namesStayText(String name) throws Exception {
        String quoted = name.chars().mapToObj("\\%02X"::formatted).collect(Collectors.joining("", "\"", "\""));
        String ir = "$N = comdat any\n@N = global ptr @N, section S, comdat\n"
                .replace("N", quoted)
                .replace("S", quoted.replaceFirst("\"", "\"in "));
        for (Path file : List.of(object(LITTLE_64, ir), assembled(ir))) {
            assertThat(run("nm", "-j", "-g", file.toString())).isEqualTo(name + "\n");
            assertThat(relocations(file)).hasSize(1);
        }
    }

    @Test
    void keepsAddendsInTheirFieldsWhereThePlatformSaysSo() throws Exception {
        Path object = object(REL_32, """
                @g = external global [4 x i32]
                @p = global [2 x ptr] [ptr getelementptr (i8, ptr @g, i32 8), ptr getelementptr (i8, ptr @g, i32 -1)]
                """);
        assertThat(readelf("-S", object)).containsPattern(".rel.data +REL ").doesNotContain("RELA");
        assertThat(readelf("-r", object)).containsPattern("00000004 .* R_ARM_ABS32 .* g\n");
        assertThat(contents(object, ".data")).isEqualTo("08000000ffffffff");
    }

    @Test
    void marksTypesWithPercentWhereAtStartsAComment() throws Exception {
        assertThat(new String(REL_32.emit("@g = global i8 1", false), ISO_8859_1))
                .contains(".section .data,\"aw\",%progbits", ".type g,%object")
                .doesNotContain("@");
    }

    @Test
    void numbersMoreSectionsThanSixteenBitsHold() throws Exception {
        String ir = IntStream.range(0, 66_000)
                .mapToObj(number -> "@g%d = global i8 1, section \"s%d\"\n".formatted(number, number))
                .collect(Collectors.joining());
        assertThat(readelf("-s", object(BIG_32, ir))).containsPattern("66002 g65999\n");
    }

    @Test
    void longRunsOfZerosKeepTheirPlace() throws Exception {
        String ir = "@a = global {i8, [5000 x i8], i8} {i8 1, [5000 x i8] zeroinitializer, i8 2}\n@b = global i32 3";
        assertThat(contents(object(LITTLE_64, ir), ".data")).isEqualTo("01" + "00".repeat(5000) + "02000003000000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @g = global i8 1, section ".bss"                | @g is not zero, but its section holds only zeros
            @g = appending global [1 x i8] [i8 1]           | @g has appending linkage
            @g = global i16 ptrtoint (ptr @g to i16)        | toy has no relocation for an address of 16 bits
            @"a\\00" = global i8 1                           | cannot hold a zero byte
            @g = global i64 sub (i64 0, i64 ptrtoint (ptr @g to i64)) | no relocation negates an address
            @g = global i64 sub (i64 ptrtoint (ptr @g to i64), i64 ptrtoint (ptr @x to i64)) | no relocation subtracts
            """)
    void refusesAtTheGlobal(String definition, String message) {
        String before = "@x = external global i8\n";
        assertThatThrownBy(() -> LITTLE_64.emit(before + definition, true))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        CompileError.class,
                        error -> assertThat(error.position()).isEqualTo(before.length()));
    }

    @Test
    void onlyTextRefusesALineBreakInAName() throws Exception {
        String ir = "@\"a\\0Ab\" = global i8 1";
        assertThatThrownBy(() -> LITTLE_64.emit(ir, false)).hasMessageContaining("cannot spell the name @\"a\\0Ab\"");
        assertThat(new String(LITTLE_64.emit(ir, true), ISO_8859_1)).contains("\0a\nb\0");
    }

    @Test
    void textRefusesASymbolNamedLikeASection() {
        assertThatThrownBy(() -> LITTLE_64.emit("@g = global i8 1, section \"g\"", false))
                .hasMessageContaining("cannot tell @g from the section of that name");
    }

    @Test
    void moduleAssemblyNeedsTheAssembler() throws Exception {
        String ir = "module asm \".globl mine; mine: .byte 1\"";
        assertThatThrownBy(() -> LITTLE_64.emit(ir, true)).isInstanceOf(NeedsAssembler.class);
        assertThat(run("nm", assembled(ir).toString())).contains("T mine");
    }

    private Path object(DataOnly target, String ir) throws Exception {
        return Files.write(folder.resolve("direct.o"), target.emit(ir, true));
    }

    private Path assembled(String ir) throws Exception {
        Path text = Files.write(folder.resolve("text.s"), LITTLE_64.emit(ir, false));
        Path object = folder.resolve("text.o");
        assertThat(run("x86_64-linux-gnu-as", text.toString(), "-o", object.toString()))
                .isEmpty();
        return object;
    }

    private static String readelf(String option, Path file) throws Exception {
        return run("readelf", "-W", option, file.toString());
    }

    private static String contents(Path file, String section) throws Exception {
        return readelf("-x" + section, file)
                .lines()
                .filter(line -> line.startsWith("  0x"))
                .map(line -> line.substring(13, 48).replace(" ", ""))
                .collect(Collectors.joining());
    }

    /** Each relocation's offset, type, symbol and addend. */
    private static List<String> relocations(Path file) throws Exception {
        return readelf("-r", file)
                .lines()
                .filter(line -> line.contains(" R_"))
                .map(line -> line.replaceFirst(" +\\w+ +R_", " R_"))
                .toList();
    }
}
