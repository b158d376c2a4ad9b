package dev.inlay.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hands one module with line tables to the tools that read objects: debugger, linkers and checkers. */
class LineTablesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"asm", "obj"})
    void gdbBreaksOnALineAndPrintsABacktrace(String fileType) throws URISyntaxException, IOException {
        Tools.run(folder, "gcc", compile(Platform.host(), fileType), "-o", "program");

        Files.writeString(folder.resolve("commands"), """
                set debuginfod enabled off
                break main.c:1200
                run
                break square
                continue
                next
                backtrace
                """);

        String session = Tools.run(folder, "gdb", "-nx", "-batch", "-x", "commands", "program");

        assertThat(session)
                .containsPattern("Breakpoint 1, .*next \\(\\) at .*main.c:1200")
                .containsPattern("Breakpoint 2, .*square \\(\\) at .*:4")
                .containsPattern("#0 .*square \\(\\) at .*a \"b\".h:5")
                .containsPattern("#1 .*next \\(\\) at .*main.c:1200")
                .containsPattern("#2 .*main \\(\\) at .*main.c:22");
    }

    @ParameterizedTest
    @EnumSource(Platform.class)
    void textAndObjectGiveEachInstructionTheSameLine(Platform platform) throws URISyntaxException {
        Tools.run(folder, platform.tool("as"), compile(platform, "asm"), "-o", "assembled.o");

        List<String> own = rows(compile(platform, "obj"));

        assertThat(own).isEqualTo(rows("assembled.o")).anyMatch(row -> row.contains(" 1200 3 "));
    }

    @ParameterizedTest
    @EnumSource(Platform.class)
    void checkersHaveNoComplaint(Platform platform) throws URISyntaxException {
        String object = compile(platform, "obj");

        assertThat(Tools.run(folder, "readelf", "-a", "-W", "--debug-dump", object))
                .doesNotContainIgnoringCase("warning")
                .doesNotContainIgnoringCase("error")
                .contains("DW_TAG_subprogram");
        assertThat(Tools.run(folder, "llvm-dwarfdump-22", "--verify", object)).contains("No errors.");
    }

    /** The second object repeats the comdat, so the linker drops a function that its tables describe. */
    @ParameterizedTest
    @EnumSource(Platform.class)
    void linksWithGnuLdAndLld(Platform platform) throws URISyntaxException, IOException {
        String object = compile(platform, "obj");
        Tools.run(folder, platform.tool("objcopy"), "-L", "main", "-L", "next", "-L", "count", object, "second.o");
        assumeTrue(Tools.has("ld.lld-22"), "ld.lld-22 is not installed");
        Path lldFolder = Tools.find("ld.lld-22").orElseThrow().toRealPath().getParent();
        for (String linker : List.of("bfd", "lld")) {
            String messages = Tools.run(
                    folder,
                    platform.tool("gcc"),
                    "-B" + lldFolder,
                    "-fuse-ld=" + linker,
                    "-Wl,--gc-sections",
                    object,
                    "second.o",
                    "-o",
                    "program");

            assertThat(messages).isEmpty();
            assertThat(platform.execute(folder.resolve("program"))).isEqualTo("49\n");
        }
    }

    /** Each row's address, line and column. */
    private List<String> rows(String object) {
        return Tools.run(folder, "llvm-dwarfdump-22", "--debug-line", object)
                .lines()
                .filter(line -> line.startsWith("0x") && !line.contains("end_sequence"))
                .map(line -> String.join(" ", List.of(line.split(" +")).subList(0, 3)) + " ")
                .sorted()
                .toList();
    }

    private String compile(Platform platform, String fileType) throws URISyntaxException {
        String input =
                Path.of(getClass().getResource("/objects/lines.ll").toURI()).toString();
        String output =
                folder.resolve(fileType.equals("obj") ? "lines.o" : "lines.s").toString();
        Command command = Command.run("-mtriple=" + platform.target(), "-filetype=" + fileType, input, "-o", output);
        assertThat(command.status()).as(command.err()).isZero();
        return output;
    }
}
