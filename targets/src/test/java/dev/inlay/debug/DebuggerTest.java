package dev.inlay.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.api.Linker;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What gdb shows in running programs: on the host, and under QEMU. */
@Tag("long")
class DebuggerTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
            X86_64,  -O0,           -O0, out.s
            X86_64,  -O2 -gdwarf-4, -O2, out.o
            X86_64,  -O2 -Xclang -disable-llvm-passes, -O3, out.o
            AARCH64, -O2,           -O2, out.o
            AARCH64, -O2 -gdwarf-4, -O2, out.s
            ARM,     -O2,           -O2, out.o
            ARM,     -O0 -gdwarf-4, -O0, out.s
            RISCV64, -O2,           -O2, out.s
            RISCV64, -O0,           -O0, out.o
            RISCV32, -O2,           -O2, out.o
            """)
    void showsVariablesTypesAndInlinedFrames(DebugTarget target, String flags, String level, String output)
            throws IOException {
        DebugPrograms programs = new DebugPrograms(folder, target);
        programs.clang("orders.c", flags);
        String shown = programs.debug(programs.compile("input.ll", output, level), "stop", """
                continue
                backtrace -full
                print last""");
        assertThat(shown)
                .contains("discount (price=25) at orders.c:17", "rounds=2, tax=1.5) at orders.c:25")
                .contains("round = 1", "sum = 18", "off = 6")
                .contains("{item = \"tea\", count = 3, paid = 1, size = LARGE, prices = {4, -5}}");
    }

    @ParameterizedTest
    @CsvSource({"out.s", "out.o"})
    void findsPromotedVariables(String output) throws IOException {
        DebugPrograms programs = new DebugPrograms(folder, DebugTarget.X86_64);
        programs.clang("orders.c", "-O0 -Xclang -disable-O0-optnone");
        String shown = programs.debug(programs.compile("input.ll", output, "-O2"), "stop", """
                continue
                backtrace -full""");
        assertThat(shown).contains("limits = {low = 1, high = 200}", "sum = 18", "round = 1");
    }

    @ParameterizedTest
    @CsvSource({"out.s", "out.o"})
    void showsThreadLocals(String output) throws IOException {
        DebugPrograms programs = new DebugPrograms(folder, DebugTarget.X86_64);
        programs.clang("threads.c", "-O2");

        assertThat(programs.debug(programs.compile("input.ll", output, "-O2"), "stop", "print own\nprint before"))
                .contains("$1 = 13", "$2 = {1, 2, 3}");
    }

    /** QEMU does not tell gdb where a thread's storage is, so this asks only for the offset. */
    @ParameterizedTest
    @EnumSource(names = {"X86_64", "ARM"})
    void threadLocalsHaveTheirOffsetsAfterEitherLinker(DebugTarget target) throws IOException {
        DebugPrograms programs = new DebugPrograms(folder, target);
        programs.clang("threads.c", "-O2");
        for (String output : List.of("out.s", "out.o")) {
            programs.link(programs.compile("input.ll", output, "-O2"));
            assertOffsetIsTheSymbols();
        }

        Linker linker = Linker.of(Inlay.builder()).add(folder.resolve("out.o")).entry("main");
        Files.write(folder.resolve("program"), linker.link(Linker.Format.ELF).bytes());
        assertOffsetIsTheSymbols();
    }

    private void assertOffsetIsTheSymbols() {
        Matcher symbol = Pattern.compile("(?m)^own b 0*([1-9a-f]\\w*) ")
                .matcher(Tools.run(folder, "llvm-nm-22", "-P", "program"));
        assertThat(symbol.find()).isTrue();
        assertThat(Tools.run(folder, "gdb-multiarch", "-nx", "-batch", "-ex", "info address own", "program"))
                .contains("a thread-local variable at offset 0x" + symbol.group(1) + " ");
    }

    @Test
    void showsClasses() throws IOException {
        DebugPrograms programs = new DebugPrograms(folder, DebugTarget.host());
        programs.clang("shapes.cpp", "-O0");
        String shown = programs.debug(programs.compile("input.ll", "out.o", "-O0"), "stop", "up\nprint *this");
        assertThat(shown)
                .contains("plane::Polygon<short, 2>::first (this=, scale=1)")
                .contains("<plane::Named> = {id = 9}", "static most = 200", "sides = {3, 3}");
    }

    @Test
    void showsRustEnums() throws IOException {
        DebugPrograms programs = new DebugPrograms(folder, DebugTarget.host());
        programs.copy("tokens.rs");
        Tools.run(folder, "rustc", "-g", "-Cpanic=abort", "--crate-type=lib", "--emit=llvm-bc", "tokens.rs");
        String shown = programs.debug(programs.compile("tokens.bc", "out.o", "-O0"), "stop", "up\ninfo locals");
        assertThat(shown)
                .contains("number = tokens::Token::Number(-7)", "pair = (1, 2.5)")
                .contains("word = tokens::Token::Word{text: \"tea\", upper: true}")
                .containsPattern("some = .*::Some\\(")
                .containsPattern("none = .*::None");
    }

    /** It looks at every instruction of a function, and from within each call that this makes. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            X86_64,  -O2 -Xclang -disable-llvm-passes,      -O3
            AARCH64, -O2 -fno-vectorize -fno-slp-vectorize, -O2
            ARM,     -O2,                                   -O2
            RISCV64, -O0 -Xclang -disable-O0-optnone,       -O2
            """)
    void neverShowsAnotherValue(DebugTarget target, String flags, String level) throws IOException {
        DebugPrograms programs = new DebugPrograms(folder, target);
        programs.clang("pressure.c", flags);
        String shown = programs.debug(programs.compile("input.ll", "out.o", level), "*work", """
                while !$_caller_is("main", 0)
                  backtrace -full
                  stepi
                end""");
        List<MatchResult> values = Pattern.compile("\\bv(\\d\\d) ?= ?(-?\\d+)")
                .matcher(shown)
                .results()
                .toList();
        assertThat(values.stream()
                        .filter(value -> !value.group(2).endsWith(value.group(1)))
                        .map(MatchResult::group))
                .isEmpty();
        assertThat(values.stream().map(value -> value.group(1)).distinct()).hasSize(32);
        // Half of the time goes by before the variables are assigned or after their last use.
        assertThat(2 * values.size()).isGreaterThan(shown.split("v\\d\\d ?= ?<optimized out>", -1).length);
    }
}
