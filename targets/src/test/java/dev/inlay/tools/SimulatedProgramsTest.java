package dev.inlay.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.api.Linker;
import dev.inlay.api.Simulator;
import dev.inlay.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** xxHash and random C programs print the same in the simulator as under QEMU. {@code -Dcsmith=N} asks for more. */
@Tag("long")
class SimulatedProgramsTest {
    private static final Path EXAMPLE = Tools.example("openrisc");
    private static final int RANDOM_PROGRAMS = Integer.getInteger("csmith", 10);
    private static final long MOST_STEPS = 2_000_000_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"aarch64", "riscv64"})
    void onAShippedTarget(String target) throws IOException {
        compareAll(new Tooling(
                Inlay.builder().target(target),
                "--target=" + target + "-linux-gnu",
                List.of(target + "-linux-gnu-gcc", "-static"),
                "qemu-" + target));
    }

    @Test
    void onArm() throws IOException {
        compareAll(new Tooling(
                Inlay.builder().target("thumbv7-linux-gnueabihf"),
                "--target=thumbv7-linux-gnueabihf -mfpu=vfpv3-d16",
                List.of("arm-linux-gnueabihf-gcc", "-static"),
                "qemu-arm"));
    }

    /** Clang has no OpenRISC target, but SPARC's IR fits. */
    @Test
    void onOpenRisc() throws IOException {
        Tools.run(
                folder,
                "or1k-elf-gcc",
                "-w",
                "-ffreestanding",
                "-c",
                EXAMPLE.resolve("runtime/libc.c").toString());
        Path classes = Files.createDirectory(folder.resolve("classes"));
        try (URLClassLoader loader = ExampleTargets.build("openrisc", UnaryOperator.identity(), classes)) {
            compareAll(new Tooling(
                    Inlay.builder().targetLoader(loader).target("or1k"),
                    "--target=sparc-unknown-elf -fpack-struct=4",
                    List.of("env", "LIBC=libc.o", EXAMPLE.resolve("runtime/cc").toString()),
                    "qemu-or1k"));
        }
    }

    private record Tooling(Inlay.Builder compiler, String clangFlags, List<String> linker, String emulator) {}

    private void compareAll(Tooling tooling) throws IOException {
        for (String header : List.of("assert", "math", "stdio", "stdlib", "string")) {
            Files.copy(EXAMPLE.resolve("runtime/libc.h"), folder.resolve(header + ".h"));
        }
        Files.copy(Path.of("/usr/include/xxhash.h"), folder.resolve("xxhash.h"));
        Files.copy(EXAMPLE.resolve("programs/hashing.c"), folder.resolve("hashing.c"));
        assertThat(compare(tooling, "hashing.c", "-O2", 60)).isTrue();

        int compared = 0;
        for (int seed = 1; compared < RANDOM_PROGRAMS; seed++) {
            assertThat(seed).as("most programs end in time").isLessThan(10 + 2 * RANDOM_PROGRAMS);
            String source = "seed" + seed + ".c";
            Tools.run(folder, "csmith", "--seed", Integer.toString(seed), "--max-funcs", "4", "-o", source);
            compared += compare(tooling, source, seed % 4 == 0 ? "-O0" : "-O2", 1) ? 1 : 0;
        }
    }

    /** False if the program does not end under QEMU in so many seconds. */
    private boolean compare(Tooling tooling, String source, String level, int seconds) throws IOException {
        String clang =
                "clang-22 -w -ffreestanding -fno-finite-loops -fno-vectorize -fno-slp-vectorize -I. -I/usr/include/csmith -S -emit-llvm";
        Tools.run(
                folder,
                String.join(" ", clang, tooling.clangFlags, level, source, "-o program.ll")
                        .split(" "));
        Path ir = folder.resolve("program.ll");
        Files.write(
                folder.resolve("program.o"),
                tooling.compiler.output(Inlay.Output.OBJECT).build().compile(ir).bytes());
        List<String> link = new ArrayList<>(tooling.linker);
        link.addAll(List.of("program.o", "-o", "program"));
        Tools.run(folder, link.toArray(String[]::new));
        Tools.Finished expected =
                Tools.attempt(folder, List.of("timeout", Integer.toString(seconds), tooling.emulator, "program"));
        int timedOut = 124;
        if (expected.status() == timedOut) {
            return false;
        }

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Simulator.Run run = Simulator.of(Linker.of(tooling.compiler).add(ir))
                .output(printed)
                .maxSteps(MOST_STEPS)
                .run();

        assertThat(run.fault()).as(source).isEmpty();
        assertThat(new Tools.Finished(run.status(), printed.toString(StandardCharsets.UTF_8)))
                .as(source)
                .isEqualTo(expected);
        assertThat(expected.output()).isNotEmpty();
        return true;
    }
}
