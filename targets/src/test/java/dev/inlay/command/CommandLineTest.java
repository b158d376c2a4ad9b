package dev.inlay.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    private static final String ANSWER = "define i32 @answer() {\n  ret i32 42\n}\n";
    private static final String FAULTY = "define i32 @f() {\n  ret i32 %missing\n}\n";
    private static final String EARLIER = "earlier output\n";

    @TempDir
    Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void compilesStandardInputToStandardOutput() {
        Command command = Command.runWithInput(ANSWER, "--mtriple", "riscv64-linux-gnu", "-O3", "-");
        assertThat(command.err()).isEmpty();
        assertThat(command.out()).contains("answer:").containsPattern("a0, (zero, )?42");
    }

    @Test
    void aSwitchTakesTrueOrFalseAndTheLastOneWins() {
        Command plain = Command.runWithInput(ANSWER);
        assertThat(Command.runWithInput(ANSWER, "-function-sections=true", "-O=2")
                        .out())
                .contains(".text.answer");
        assertThat(Command.runWithInput(ANSWER, "-function-sections", "--function-sections=false"))
                .isEqualTo(plain);
    }

    @Test
    void theFlagWinsOverTheModulesTriple() {
        String module = "target triple = \"aarch64-unknown-linux-gnu\"\n" + ANSWER;
        assertThat(Command.runWithInput(module).out()).contains("w0");
        assertThat(Command.runWithInput(module, "-march=x86-64").out()).contains("%eax");
    }

    @Test
    void aFileSavedOnWindowsGivesTheSameOutput() {
        Command saved = Command.runWithInput("\uFEFF" + ANSWER.replace("\n", "\r\n"));
        assertThat(saved).isEqualTo(Command.runWithInput(ANSWER));
        assertThat(saved.status()).isZero();
    }

    @Test
    void anErrorShowsItsLineAndLeavesTheOutputAlone() throws IOException {
        String input = file("in put.ll", FAULTY);
        Command command = Command.run(input, "-o", file("out.s", EARLIER));
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.err()).startsWith(input + ":2:11: error: ").endsWith("\n  ret i32 %missing\n          ^\n");
        assertThat(folder.resolve("out.s")).hasContent(EARLIER);
    }

    @Test
    void oneBadFileDoesNotStopTheRest() throws IOException {
        List<String> inputs = new ArrayList<>();
        for (int index = 0; index < 12; index++) {
            inputs.add('"' + file("unit " + index + ".ll", index % 5 == 1 ? FAULTY : ANSWER) + '"');
        }
        Command command =
                Command.run("-threads=2", "-filetype=obj", "@" + file("list", "\uFEFF" + String.join("\r\n", inputs)));
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.err()).containsSubsequence("unit 1.ll:2", "unit 6.ll:2", "unit 11.ll:2");
        assertThat(folder.toFile().list((parent, name) -> name.endsWith(".o")))
                .hasSize(9)
                .contains("unit 10.o")
                .doesNotContain("unit 6.o");
    }

    @Test
    void aDeviceIsWrittenToAndALinkIsFollowed() throws IOException {
        assertThat(Command.runWithInput(ANSWER, "-o", "/dev/null").status()).isZero();
        assertThat(Files.isRegularFile(Path.of("/dev/null"))).isFalse();

        Path link = Files.createSymbolicLink(folder.resolve("link.s"), Path.of(file("real.s", EARLIER)));
        assertThat(Command.runWithInput(ANSWER, "-o", link.toString()).status()).isZero();
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("real.s")).content().contains("answer:");
    }

    @Test
    void aFullDiskIsAnError() {
        Command command = Command.runWithInput(ANSWER, "-o", "/dev/full");
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.err()).startsWith("inlay: error: cannot write /dev/full: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -frobnicate;                       2; -frobnicate
            -o;                                2; -o needs a value: FILE
            -asm-verbose=maybe;                2; -asm-verbose takes true or false, not 'maybe'
            -- -O2;                            1; cannot read -O2
            -O7;                               2; -O takes 0|1|2|3, not '7'
            -filetype=exe;                     2; -filetype takes asm|obj|null, not 'exe'
            -threads=0;                        2; at least 1
            -threads=many;                     2; -threads takes a number
            -print-after=lunch;                2; unknown stage 'lunch'
            a.ll b.ll -o c.s;                  2; -o needs a single input
            absent.ll;                         1; cannot read absent.ll: No such file
            --target-path absent.jar;          1; absent.jar
            -mtriple=vax-linux;                1; the targets are aarch64, arm, riscv32, riscv32d, riscv32f, riscv64, x86_64
            -mtriple=x86_64-apple-darwin;      1; its object files are not ELF
            -mtriple=riscv64 -target-abi=lp64; 1; the ABI 'lp64' is not supported
            """)
    void refusesWithAReason(String arguments, int status, String reason) {
        Command command = Command.runWithInput(ANSWER, arguments.split(" "));
        assertThat(command.status()).isEqualTo(status);
        assertThat(command.err()).contains(reason).hasLineCount(1);
        assertThat(command.out()).isEmpty();
    }

    @Test
    void refusesALayoutForAnotherMachine() {
        Command command = Command.runWithInput("target datalayout = \"E-p:32:32\"\n" + ANSWER, "-march=x86_64");
        assertThat(command.err()).startsWith("<stdin>:1:21: error: this data layout does not fit x86_64");
    }

    @Test
    void showsItsWork() throws IOException {
        Path coverage = folder.resolve("coverage.txt");
        Command command = Command.runWithInput(
                ANSWER, "-print-after=lower,allocate", "-time-passes", "-rule-coverage=" + coverage);
        assertThat(command.err())
                .containsSubsequence(
                        "; after lower: @answer", "return 42", "; after allocate: @answer", "select ", "total ");
        assertThat(Files.readAllLines(coverage))
                .anyMatch(line -> line.matches("1\t\\w+"))
                .anyMatch(line -> line.matches("0\t\\w+"));
    }

    @Test
    void listsTheTargets() {
        assertThat(Command.run("targets").out())
                .isEqualTo("aarch64\narm\nriscv32\nriscv32d\nriscv32f\nriscv64\nx86_64\n");
    }
}
