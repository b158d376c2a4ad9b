package dev.inlay.extension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.api.TargetVerifier;
import dev.inlay.testing.Command;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs programs on RV32 under QEMU, with the OpenRISC example's small C library, and compares them with GCC's builds. */
class RiscV32Test {
    private static final String GCC = "riscv64-unknown-elf-gcc";
    private static final Path EXAMPLE = Tools.example("openrisc");
    private static final int RANDOM_PROGRAMS = Integer.getInteger("csmith", 50);
    private static final List<String> C_FLAGS =
            List.of("-w", "-ffreestanding", "-ffp-contract=off", "-I.", "-I/usr/include/csmith");

    enum Abi {
        ILP32("riscv32", "-march=rv32imac", "-mabi=ilp32", "add\ta0, a0, a1"),
        ILP32F("riscv32f", "-march=rv32imafc", "-mabi=ilp32f", "fmv.x.w"),
        ILP32D("riscv32d", "-march=rv32imafdc", "-mabi=ilp32d", "fmv.x.w");

        final String target;
        final String architecture;
        final String flag;
        final String code;

        Abi(String target, String architecture, String flag, String code) {
            this.target = target;
            this.architecture = architecture;
            this.flag = flag;
            this.code = code;
        }
    }

    @TempDir
    Path folder;

    private Abi abi = Abi.ILP32;

    @ParameterizedTest
    @EnumSource
    void theModulesAbiChoosesTheTarget(Abi wanted) {
        String ir = """
                target triple = "riscv32-unknown-elf"
                define i32 @f(i32 %%a, float %%x) {
                  %%bits = bitcast float %%x to i32
                  %%r = add i32 %%a, %%bits
                  ret i32 %%r
                }
                !llvm.module.flags = !{!0}
                !0 = !{i32 1, !"target-abi", !"%s"}
                """.formatted(wanted.flag.substring("-mabi=".length()));
        byte[] text = Inlay.builder().build().compile("f.ll", ir).bytes();
        byte[] object = Inlay.builder()
                .output(Inlay.Output.OBJECT)
                .build()
                .compile("f.ll", ir)
                .bytes();

        assertThat(new String(text, StandardCharsets.UTF_8).replace("add ", "add\t"))
                .contains(wanted.code);
        int flagsOffset = 36;
        assertThat(object[flagsOffset]).isEqualTo((byte) (1 + 2 * wanted.ordinal()));
    }

    @Test
    void inlayLinksAndRunsAProgramItself() {
        Command run =
                Command.run("run", "-mtriple=riscv32", Tools.example("hello.ll").toString());
        assertThat(run.out()).isEqualTo("Hello from Inlay! Sum: 385.\n");
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource
    void programsDoAsGccsBuildsDo(Abi chosen) throws IOException {
        buildLibrary(chosen);
        Files.writeString(folder.resolve("floats.c"), resource("floats.c"));
        Files.copy(Path.of("/usr/include/xxhash.h"), folder.resolve("xxhash.h"));
        compare("floats.c", "-O2");
        compare("floats.c", "-O0");
        for (String name : List.of("control", "hashing", "numbers")) {
            compare(EXAMPLE.resolve("programs/" + name + ".c").toString(), "-O2");
        }
        String calls = EXAMPLE.resolve("programs/calls.c").toString();
        tool(GCC, "-O2", "-DOTHER_SIDE", "-c", calls, "-o", "other.o");
        compare(calls, "-O2", "other.o");
    }

    @Tag("long")
    @Test
    void randomProgramsDoAsGccsBuildsDo() throws IOException {
        buildLibrary(Abi.ILP32);
        int compared = 0;
        for (int seed = 1; compared < RANDOM_PROGRAMS; seed++) {
            assertThat(seed).as("most of GCC's builds end in time").isLessThan(10 + 2 * RANDOM_PROGRAMS);
            Tools.run(folder, "csmith", "--seed", Integer.toString(seed), "--max-funcs", "4", "-o", "random.c");
            link(List.of("-O0", "random.c"));
            Tools.Finished expected = Tools.attempt(folder, List.of("timeout", "2", "qemu-riscv32", "program"));
            if (expected.status() == 0) {
                check(frontEnd("random.c", seed % 4 == 0 ? "-O0" : "-O2"), Inlay.builder(), expected.output());
                compared++;
            }
        }
    }

    @Tag("long")
    @Test
    void aCollectorMovesEveryObject() throws IOException {
        buildLibrary(Abi.ILP32);
        Path gc = Tools.example("gc");
        tool(GCC, "-O2", "-c", EXAMPLE.resolve("runtime/collector.c").toString());
        check(
                Files.readString(gc.resolve("tree.ll")),
                Inlay.builder().target("riscv32").rewriteStatepoints(true),
                "size 1008\nsum 508536\n",
                "collector.o",
                "-T",
                gc.resolve("stackmaps.ld").toString());
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource
    void theVerifierFindsNothing(Abi chosen) throws IOException {
        buildLibrary(chosen);
        Tools.run(folder, "qemu-riscv32", "--version");
        TargetVerifier.Report report = TargetVerifier.of(abi.target)
                .linker(
                        GCC,
                        abi.architecture,
                        abi.flag,
                        "-ffreestanding",
                        "-nostdlib",
                        "-Wl,-e,start,--no-relax",
                        folder.resolve("libc.o").toString(),
                        "-lgcc")
                .assembler("riscv64-unknown-elf-as", abi.architecture, abi.flag)
                .emulator("qemu-riscv32")
                .proofs(chosen == Abi.ILP32)
                .verify();
        assertThat(report.failures()).isEmpty();
        assertThat(report.text()).contains("compared with the assembler's", "on qemu-riscv32");
    }

    private void buildLibrary(Abi chosen) throws IOException {
        abi = chosen;
        for (String header : List.of("libc", "assert", "math", "stdio", "stdlib", "string")) {
            Files.copy(EXAMPLE.resolve("runtime/libc.h"), folder.resolve(header + ".h"));
        }
        String library = Files.readString(EXAMPLE.resolve("runtime/libc.c"));
        Files.writeString(
                folder.resolve("libc.c"),
                resource("start.c") + library.replaceFirst("(?s)static long system_call.*?\n}", ""));
        tool(GCC, "-O2", "-fno-tree-loop-distribute-patterns", "-c", "libc.c");
    }

    private void compare(String source, String level, String... others) throws IOException {
        link(List.of("-O1", source), others);
        check(frontEnd(source, level), Inlay.builder(), Tools.run(folder, "qemu-riscv32", "program"), others);
    }

    private String frontEnd(String source, String level) throws IOException {
        tool("clang-22", "--target=riscv32-unknown-elf", level, "-S", "-emit-llvm", source, "-o", "program.ll");
        return Files.readString(folder.resolve("program.ll"));
    }

    private void check(String ir, Inlay.Builder compiler, String expected, String... others) throws IOException {
        assertThat(expected).isNotEmpty();
        for (Inlay.Output kind : List.of(Inlay.Output.ASSEMBLY, Inlay.Output.OBJECT)) {
            String file = kind == Inlay.Output.OBJECT ? "out.o" : "out.s";
            Files.write(
                    folder.resolve(file),
                    compiler.checkers(true)
                            .output(kind)
                            .build()
                            .compile("program.ll", ir)
                            .bytes());
            link(List.of(file), others);
            assertThat(Tools.run(folder, "qemu-riscv32", "program"))
                    .as("%s of %s", file, ir.lines().findFirst())
                    .isEqualTo(expected);
        }
    }

    private void link(List<String> inputs, String... others) {
        List<String> arguments = new ArrayList<>(inputs);
        arguments.addAll(List.of(others));
        arguments.addAll(List.of("-nostdlib", "-Wl,-e,start,--no-relax", "libc.o", "-lgcc", "-o", "program"));
        tool(GCC, arguments.toArray(String[]::new));
    }

    private void tool(String name, String... arguments) {
        List<String> command = new ArrayList<>(List.of(name, abi.architecture, abi.flag));
        command.addAll(C_FLAGS);
        command.addAll(List.of(arguments));
        Tools.run(folder, command.toArray(String[]::new));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(RiscV32Test.class.getResourceAsStream("/riscv32/" + name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
