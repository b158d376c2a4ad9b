package dev.inlay.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Disassembler;
import dev.inlay.api.Inlay;
import dev.inlay.api.Linker;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DisassemblerTest {
    private static final String CALLER = """
            @table = dso_local global [4 x i64] zeroinitializer
            define dso_local i64 @other() noinline { ret i64 0 }
            define dso_local i64 @_start() {
              %a = call i64 @other()
              store volatile i64 %a, ptr getelementptr (i8, ptr @table, i64 8)
              ret i64 81985529216486895
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Platform.class)
    void namesSymbolsInObjectsAndPrograms(Platform platform) {
        Disassembler disassembler = Disassembler.of(Inlay.builder().build());
        byte[] object = platform.compiler()
                .output(Inlay.Output.OBJECT)
                .build()
                .compile("test.ll", CALLER)
                .bytes();
        byte[] program = Linker.of(platform.compiler())
                .add("test.ll", CALLER)
                .link(Linker.Format.ELF)
                .bytes();
        for (byte[] file : List.of(object, program)) {
            assertThat(disassembler.file(file)).containsPattern("(?s)\n_start:\n.*(call|bl) other.*table\\+8");
        }
        // In the program, zeros may lie between the functions.
        assertThat(disassembler.file(object)).doesNotContain("no record");
    }

    @Test
    void showsBareBytesAndThoseThatNoRecordDescribes() throws IOException {
        Path file = Files.write(folder.resolve("code.bin"), HexFormat.of().parseHex("7d157dfdffffffff8280"));
        Command command = Command.run("disassemble", "-mtriple=riscv64", "-base=0x80", file.toString());
        assertThat(command.out().replaceAll(" +", " ")).endsWith("""
                .L0_80:
                \taddi a0, a0, -1 # 80: 7d 15
                \tbne a0, zero, .L0_80 # 82: 7d fd
                \t.byte 0xff, 0xff, 0xff, 0xff # 84: no record
                \tret # 88: 82 80
                """);
        assertThat(Command.run("disassemble", file.toString()).err())
                .contains("is not an ELF file; to read it as bare code, name its target");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            arm     | 00f00d81 | beq 0x21e
            arm     | 7ef46ba9 | bne 0xffffe2da
            arm     | 7fd0     | beq 0x102
            arm     | 00f5a071 | add r1, r0, #320
            arm     | a0f53022 | sub r2, r0, #720896
            arm     | a2f23340 | sub r0, r2, #1075
            arm     | dbb0     | sub sp, sp, #364
            arm     | 6047     | bx r12
            aarch64 | eb661a33 | bfi w11, w23, #6, #26
            """)
    void solvesForOperandsThatFieldsHoldOnlyThroughExpressions(String target, String bytes, String text)
            throws IOException {
        assertThat(disassemble(target, bytes)).contains("\t" + text + " ");
    }

    /** Were the branch long, its label would be out of the short form's reach, so an assembler may leave it long. */
    @Test
    void aShortBranchAtTheEndOfItsReachIsShownAsBytes() throws IOException {
        String nops = "0100".repeat(128);

        assertThat(disassemble("riscv64", "7dcc" + nops))
                .contains(".byte 0x7d, 0xcc # 0: the short form of beq s0, zero, .L0_fe");
        assertThat(disassemble("riscv64", "75cc" + nops)).contains("\tbeq s0, zero, .L0_fc");
    }

    private String disassemble(String target, String bytes) throws IOException {
        Path file = Files.write(folder.resolve("code.bin"), HexFormat.of().parseHex(bytes));
        return Command.run("disassemble", "-mtriple=" + target, file.toString())
                .out()
                .replaceAll(" +", " ");
    }

    @Test
    void findsTheInstructionAtALabelAfterStrayBytes() throws IOException {
        // The stray 0xb8 and the four bytes after it look like a move.
        Path file = Files.write(
                folder.resolve("code.bin"),
                HexFormat.of().parseHex("eb01b8" + "4883c408" + "c3" + "eb01b8" + "90" + "4883c408" + "c3"));
        assertThat(Command.run("disassemble", "-mtriple=x86_64", file.toString())
                        .out()
                        .replaceAll(" +", " "))
                .endsWith("""
                        .L0_b:
                        \tnop # b: 90
                        \taddq $8, %rsp # c: 48 83 c4 08
                        \tret # 10: c3
                        """);
    }

    @ParameterizedTest
    @EnumSource(Platform.class)
    @Tag("long")
    void theAssemblerGivesTheSameBytesForEveryTestProgram(Platform platform) throws IOException, URISyntaxException {
        Inlay inlay = platform.compiler().output(Inlay.Output.OBJECT).build();
        Disassembler disassembler = Disassembler.of(inlay);
        int count = 0;
        try (Stream<Path> files =
                Files.walk(Path.of(getClass().getResource("/programs").toURI()))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".ll")).toList()) {
                String ir = Files.readString(file);
                boolean suits = ir.lines()
                        .filter(line -> line.startsWith("; targets:"))
                        .allMatch(line -> line.contains(platform.target()));
                // Inline assembly and data among the code are no records.
                if (suits
                        && Stream.of("; flags:", " asm ", " prefix ", " prologue ", "!kcfi_type")
                                .noneMatch(ir::contains)) {
                    byte[] object = inlay.compile(file).bytes();
                    String text = disassembler.file(object);
                    assertThat(text).as("%s", file).doesNotContain("no record");
                    // An assembler may pad the end of a section.
                    Map<String, String> assembled = codeOf(assemble(platform.tool("as"), text, object));
                    codeOf(object)
                            .forEach((section, bytes) -> assertThat(assembled.get(section))
                                    .as("%s of %s", section, file)
                                    .startsWith(bytes));
                    count++;
                }
            }
        }
        assertThat(count).isGreaterThan(20);
    }

    /** Its addends lie in the code, and its constants, offsets and far branches are held through expressions. */
    @Test
    @Tag("long")
    void theAssemblerGivesTheSameBytesForThumbCode() throws IOException {
        String source = Tools.example("openrisc").resolve("programs/hashing.c").toString();
        Tools.run(
                folder,
                "clang-22",
                "--target=thumbv7-linux-gnueabihf",
                "-mfpu=vfpv3-d16",
                "-O2",
                "-c",
                "-emit-llvm",
                source);
        Inlay inlay = Inlay.builder().output(Inlay.Output.OBJECT).build();
        byte[] object = inlay.compile(folder.resolve("hashing.bc")).bytes();

        String text = Disassembler.of(inlay).file(object);

        assertThat(text).doesNotContain("no record");
        assertThat(codeOf(assemble("arm-linux-gnueabihf-as", text, object)).get(".text"))
                .startsWith(codeOf(object).get(".text"));
    }

    /** An assembler fills in calls to local functions, which Inlay leaves to the linker; so none stays local. */
    private byte[] assemble(String assembler, String text, byte[] original) throws IOException {
        String globals = new ElfFile(original)
                .symbols().stream()
                        .filter(symbol -> symbol.type() == Symbol.Type.FUNCTION)
                        .map(symbol ->
                                ".weak \"" + symbol.name().replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n")
                        .collect(Collectors.joining());
        Files.writeString(folder.resolve("code.s"), text);
        Files.writeString(folder.resolve("globals.s"), globals, StandardCharsets.ISO_8859_1);
        Tools.run(folder, assembler, "code.s", "globals.s", "-o", "code.o");
        return Files.readAllBytes(folder.resolve("code.o"));
    }

    private static Map<String, String> codeOf(byte[] object) {
        ElfFile file = new ElfFile(object);
        return file.sections().stream()
                .filter(section -> section.has(Section.EXECUTE) && section.size() > 0)
                .collect(Collectors.toMap(
                        ElfFile.Header::name,
                        section -> HexFormat.of().formatHex(file.contents(section)),
                        String::concat));
    }
}
