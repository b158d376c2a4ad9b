package dev.inlay.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Unusual and faulty files, as the command line meets them. */
class FilesTest {
    private static final String TRIPLE = "-mtriple=riscv64";
    private static final String VALID = "define i32 @f(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}\n";

    @TempDir
    Path folder;

    static List<String> respellings() {
        return List.of(
                VALID.replace("\n", "\r\n"),
                "\uFEFF" + VALID,
                VALID.strip(),
                VALID.replace('\n', '\t'),
                "; Привет, 世界\n" + VALID.replace("%y", "%\"ψ\""));
    }

    @ParameterizedTest
    @MethodSource("respellings")
    void spellingDoesNotChangeTheOutput(String text) {
        Command plain = Command.runWithInput(VALID, TRIPLE);
        assertThat(plain.out()).contains("f:");
        assertThat(Command.runWithInput(text, TRIPLE)).isEqualTo(plain);
    }

    @Test
    void theCaretCountsCharactersAndKeepsTabs() {
        Command command = Command.runWithInput("define i8 @f() {\r\n\t%\"ψ\" = add i8 %z, 1\r\nret i8 0\r\n}", TRIPLE);
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.err())
                .startsWith("<stdin>:2:16: error: ")
                .endsWith("\t%\"ψ\" = add i8 %z, 1\n\t              ^\n");
    }

    @Test
    void everyTruncationIsCompiledOrRefusedAtAPosition() {
        String text = "%T = type { i8, [2 x ptr] }\n@s = constant [2 x i8] c\"a\\00\", align 1\n" + VALID
                + "attributes #0 = { nounwind \"a\"=\"b\" }\n!0 = !{i32 1, !\"x\"}\n";
        for (int length = 0; length < text.length(); length++) {
            Command command = Command.runWithInput(text.substring(0, length), TRIPLE);
            assertThat(command.status() + command.err())
                    .as("the first %d characters", length)
                    .matches("(?s)0|1<stdin>:\\d+:\\d+: error: .*");
        }
    }

    @Test
    void theFirstErrorsComeInSourceOrderOnAnyNumberOfThreads() {
        String text = IntStream.range(0, 4000)
                .mapToObj(index -> "define i32 @f%d(i32 %%x) { ret i32 %s }\n"
                        .formatted(
                                index, index % 150 == 149 ? "%missing" : "%x ; a comment to fill a thread's share\n"))
                .collect(Collectors.joining());
        Command serial = Command.runWithInput(text, TRIPLE, "-threads=1");
        assertThat(serial.err().lines().filter(line -> line.contains("error:")))
                .hasSize(10)
                .first()
                .asString()
                .startsWith("<stdin>:299:");
        assertThat(Command.runWithInput(text, TRIPLE, "-threads=5")).isEqualTo(serial);
    }

    @Test
    void aFaultLeavesAnEarlierOutputAlone() throws IOException {
        Path output = Files.writeString(folder.resolve("my output.s"), "earlier");
        Command command = Command.runWithInput(VALID + "define void @g() { br }", TRIPLE, "-o", output.toString());
        assertThat(command.status()).isEqualTo(1);
        assertThat(output).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("my output.s");
    }

    @Test
    void bitcodeWithoutAModuleIsRefused() throws IOException {
        Path input = Files.write(folder.resolve("in.bc"), new byte[] {'B', 'C', (byte) 0xC0, (byte) 0xDE, 0x35, 0x14});
        Command command = Command.run(TRIPLE, input.toString());
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.err()).contains("the bitcode is cut short or damaged: it has no module");
    }

    @Test
    void aFileThatCannotBeUsedIsNamed() {
        String absent = folder.resolve("absent/a.ll").toString();
        assertThat(Command.run(TRIPLE, absent).err())
                .isEqualTo("inlay: error: cannot read " + absent + ": No such file or directory\n");
        assertThat(Command.runWithInput(VALID, TRIPLE, "-o", absent).err())
                .isEqualTo("inlay: error: cannot write " + absent + ": No such file or directory\n");
    }
}
