package dev.inlay.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Diagnostic;
import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import dev.inlay.testing.Command;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bitcode means what its text does, and damaged bitcode gets a diagnostic. LLVM's assembler makes the inputs. */
class BitcodeTest {
    private static final Inlay INLAY =
            Inlay.builder().target("x86_64").checkers(true).build();

    @TempDir
    Path folder;

    private byte[] assemble(String text) throws IOException {
        Files.writeString(folder.resolve("in.ll"), text);
        Tools.run(folder, "llvm-as-22", "in.ll", "-o", "in.bc");
        return Files.readAllBytes(folder.resolve("in.bc"));
    }

    private static Path resource(String name) throws URISyntaxException {
        return Path.of(BitcodeTest.class.getResource(name).toURI());
    }

    private static String errors(byte[] file) {
        return String.join(
                "\n",
                INLAY.compile("in.bc", file).diagnostics().stream()
                        .map(Diagnostic::toString)
                        .toList());
    }

    private void assertSameCodeAsItsText(Path program) throws IOException {
        byte[] bitcode = assemble(Files.readString(program));
        Tools.run(folder, "llvm-dis-22", "in.bc", "-o", "out.ll");
        Result expected = INLAY.compile(folder.resolve("out.ll"));
        Result actual = INLAY.compile("in.bc", bitcode);
        assertThat(actual.diagnostics()).as("%s", program).hasSameSizeAs(expected.diagnostics());
        if (expected.succeeded()) {
            assertThat(withoutPositions(actual)).as("%s", program).isEqualTo(withoutPositions(expected));
        }
    }

    /** A comment before inline assembly gives its position, which depends on the form. */
    private static String withoutPositions(Result result) {
        return result.text().replaceAll("from byte \\d+", "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/programs/calls/atomics.ll",
                "/programs/calls/exceptions.ll",
                "/programs/calls/computed-goto.ll",
                "/objects/lines.ll"
            })
    void bitcodeGivesTheCodeThatItsTextDoes(String name) throws IOException, URISyntaxException {
        assertSameCodeAsItsText(resource(name));
    }

    @Test
    @Tag("long")
    void soDoesThatOfEveryProgramThatLlvmAccepts() throws IOException, URISyntaxException {
        int compared = 0;
        try (Stream<Path> files = Files.walk(resource("/programs"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".ll")).toList()) {
                if (Tools.attempt(folder, List.of("llvm-as-22", file.toString(), "-o", "in.bc"))
                                .status()
                        == 0) {
                    assertSameCodeAsItsText(file);
                    compared++;
                }
            }
        }
        assertThat(compared).isGreaterThan(40);
    }

    @Test
    void aWrapperIsLookedThroughAndTheOutputGoesBesideTheInput() throws IOException {
        byte[] bitcode = assemble("@answer = global i32 42");
        ByteBuffer wrapped = ByteBuffer.allocate(bitcode.length + 32).order(ByteOrder.LITTLE_ENDIAN);
        wrapped.putInt(0x0B17C0DE)
                .putInt(0)
                .putInt(20)
                .putInt(bitcode.length)
                .putInt(0)
                .put(bitcode);
        Path file = Files.write(folder.resolve("wrapped.bc"), wrapped.array());
        assertThat(Command.run(file.toString())).isEqualTo(new Command(0, "", ""));
        assertThat(folder.resolve("wrapped.s")).content().contains("answer:");
    }

    @Test
    void anErrorNamesTheFunctionTheInstructionAndItsSource() throws IOException {
        assertThat(errors(assemble("""
                        define void @f(ptr %p) !dbg !3 {
                          store i8 0, ptr %p
                          call void @llvm.coro.destroy(ptr %p), !dbg !4
                          ret void
                        }
                        !llvm.dbg.cu = !{!1}
                        !llvm.module.flags = !{!0}
                        !0 = !{i32 2, !"Debug Info Version", i32 3}
                        !1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: LineTablesOnly)
                        !2 = !DIFile(filename: "f.c", directory: "/")
                        !3 = distinct !DISubprogram(name: "f", file: !2, line: 1, unit: !1, spFlags: DISPFlagDefinition)
                        !4 = !DILocation(line: 7, column: 3, scope: !3)
                        """)))
                .startsWith("in.bc: error: ")
                .contains("llvm.coro.destroy")
                .endsWith("\n  in @f, instruction 2 (call), from f.c:7:3");
    }

    @Test
    void theSameRequestsAreRefused() throws IOException {
        assertThat(errors(assemble("define void @f() safestack {\n ret void\n}")))
                .contains("the attribute 'safestack' is not supported");
    }

    @Test
    void bitcodeOfALaterLlvmIsRefusedByName() {
        // A block of identification, whose one record is unabbreviated and spells LLVM31.0.
        Bits bits = new Bits()
                .add(0xDEC04342L, 32)
                .add(1, 2)
                .add(13, 8)
                .add(2, 4)
                .add(0, 18)
                .add(4, 32);
        bits.add(3, 2).add(1, 6).add(8, 6);
        "LLVM31.0".chars().forEach(letter -> bits.add(letter & 31 | 32, 6).add(letter >> 5, 6));
        assertThat(errors(Arrays.copyOf(bits.set.toByteArray(), 28)))
                .isEqualTo("in.bc: error: this bitcode is from LLVM31.0; Inlay reads that of LLVM 14 to 22");
    }

    private static final class Bits {
        final BitSet set = new BitSet();
        int size;

        Bits add(long value, int width) {
            for (int bit = 0; bit < width; bit++) {
                set.set(size++, (value >>> bit & 1) != 0);
            }
            return this;
        }
    }

    @Test
    void everyTruncationIsRefused() throws IOException {
        byte[] bitcode = assemble("define i32 @f() {\n ret i32 1\n}");
        for (int length = 4; length < bitcode.length - 3; length += 7) {
            assertThat(errors(Arrays.copyOf(bitcode, length)))
                    .as("%d bytes", length)
                    .contains("cut short");
        }
    }

    @Test
    void noDamageGetsPastTheDiagnostics() throws IOException, URISyntaxException {
        byte[] bitcode = assemble(Files.readString(resource("/programs/calls/exceptions.ll")));
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 400; trial++) {
            byte[] damaged = bitcode.clone();
            damaged[4 + random.nextInt(damaged.length - 4)] ^= (byte) (1 << random.nextInt(8));
            refused += INLAY.compile("in.bc", damaged).succeeded() ? 0 : 1;
        }
        assertThat(refused).isGreaterThan(40);
    }
}
