package dev.inlay.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.api.Inlay;
import dev.inlay.api.Linker;
import dev.inlay.api.Simulator;
import dev.inlay.api.TargetVerifier;
import dev.inlay.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A processor that has no other tools. */
class HomebrewTest {
    private static final Path EXAMPLE = Tools.example("homebrew");

    @TempDir
    Path folder;

    @Test
    void runsOnSuppliedArithmeticAlone() throws IOException {
        try (URLClassLoader loader = ExampleTargets.build("homebrew", text -> text, folder)) {
            Inlay independent = Inlay.builder()
                    .target("homebrew")
                    .targetLoader(loader)
                    .positionIndependent(true)
                    .build();
            assertThat(independent.compile("empty.ll", "").diagnostics().toString())
                    .contains("homebrew cannot make position-independent code, since none of its records means got(s)");
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            Linker linker = Linker.of(
                    Inlay.builder().target("homebrew").targetLoader(loader).checkers(true));
            Simulator.Run run = Simulator.of(linker.add(EXAMPLE.resolve("programs/numbers.ll")))
                    .output(printed)
                    .run();
            assertThat(run.fault()).isEmpty();
            assertThat(printed.toString(StandardCharsets.UTF_8))
                    .isEqualTo(Files.readString(EXAMPLE.resolve("programs/numbers.expected")));
            assertThat(run.byFunction())
                    .extracting(Simulator.Share::name)
                    .contains("__mulsi3", "__divdf3", "__mulsf3")
                    .doesNotContain("__muldi3");
        }
    }

    @Test
    void warnsOfAMisalignedAccess() throws IOException {
        try (URLClassLoader loader = ExampleTargets.build("homebrew", text -> text, folder)) {
            Linker linker = Linker.of(Inlay.builder().target("homebrew").targetLoader(loader))
                    .add("odd.ll", """
                    @bytes = global [8 x i8] c"\\00\\05\\00\\00\\00\\00\\00\\00", align 4
                    define i32 @main() {
                      %word = load volatile i32, ptr getelementptr (i8, ptr @bytes, i32 1), align 4
                      ret i32 %word
                    }
                    """);
            Simulator.Run run = Simulator.of(linker).run();
            assertThat(run.status()).isEqualTo(5);
            assertThat(run.warnings())
                    .singleElement()
                    .asString()
                    .matches("a load of 4 bytes at 0x\\w+1 is misaligned.*\n  at .* in main.*: ldw .*");
        }
    }

    /** Two records with the same bits pass the build, and no assembler could show the mistake. */
    @Test
    void verifyingInTheSimulatorFindsAnAmbiguousEncoding() throws IOException {
        try (URLClassLoader loader = ExampleTargets.build(
                "homebrew", text -> text.replace("0x30 {d} {a} {c}", "0x24 {d} {a} {c}"), folder)) {
            TargetVerifier.Report report =
                    TargetVerifier.of("homebrew", loader).proofs(false).verify();
            assertThat(report.text()).contains("in the simulator, which knows only what the records say");
            assertThat(report.failures()).anyMatch(failure -> failure.matches("(?s)AddUpper .*should give.*"));
        }
    }

    @Test
    void aRelocationWithoutAFormulaBuildsAndIsNamedWhenLinking() throws IOException {
        String stated = ", formula = \"S + A - P\", field = \"0x00 {v[25:2]}\", alignment = 4";
        try (URLClassLoader loader = ExampleTargets.build("homebrew", text -> text.replace(stated, ""), folder)) {
            Linker linker = Linker.of(Inlay.builder().target("homebrew").targetLoader(loader))
                    .add(
                            "calls.ll",
                            "define void @f() noinline { ret void }\ndefine void @_start() { call void @f() unreachable }");
            assertThatThrownBy(() -> linker.link(Linker.Format.BINARY))
                    .hasMessage(
                            "calls.ll: in _start: f needs the relocation CALL, for which homebrew states no formula");
        }
    }
}
