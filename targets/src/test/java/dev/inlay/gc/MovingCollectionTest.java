package dev.inlay.gc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs random programs under a collector that moves every object at every allocation, and under one that never runs. */
class MovingCollectionTest {
    private static final Path EXAMPLE = Tools.example("gc");
    private static final int FUNCTIONS = 12;
    private static final int SEEDS = Integer.getInteger("seeds", 4);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Platform.class)
    void movingEveryObjectChangesNothing(Platform platform) throws IOException {
        Tools.run(
                folder,
                platform.tool("gcc"),
                "-O1",
                "-funwind-tables",
                "-c",
                EXAMPLE.resolve("runtime.c").toString());
        for (int run = 0; run < SEEDS; run++) {
            int seed = run + SEEDS * platform.ordinal();
            Inlay compiler = platform.compiler()
                    .rewriteStatepoints(true)
                    .rootsInRegisters(run % 2 == 1)
                    .optimization(run % 4 == 2 ? 0 : run % 4 == 0 ? 2 : 3)
                    .output(Inlay.Output.OBJECT)
                    .build();
            Files.write(
                    folder.resolve("random.o"),
                    compiler.compile("random.ll", RandomMutator.program(seed, FUNCTIONS))
                            .bytes());
            String script = EXAMPLE.resolve("stackmaps.ld").toString();
            Tools.run(folder, platform.tool("gcc"), "runtime.o", "random.o", "-T", script, "-o", "random");

            String unmoved = platform.execute(folder.resolve("random"), "GC_MODE=never");
            String moved = platform.execute(folder.resolve("random"), "GC_MODE=always");

            assertThat(sums(unmoved)).hasSizeGreaterThanOrEqualTo(FUNCTIONS);
            assertThat(moved).containsPattern("[1-9]\\d+ collections");
            assertThat(sums(moved)).as("seed %d, run %d", seed, run).isEqualTo(sums(unmoved));
        }
    }

    private static List<String> sums(String output) {
        return output.lines().filter(line -> line.startsWith("sum")).toList();
    }
}
