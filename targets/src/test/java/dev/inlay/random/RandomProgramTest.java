package dev.inlay.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random programs print what the definitions of their operations say, on every target. {@code -DfirstSeed=N} and
 * {@code -Dseeds=N} choose others, and {@code -DO3} runs more of them through the optimiser. A failure leaves its program in its temporary folder.
 */
class RandomProgramTest {
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("seeds", 8);

    private static final boolean ALL_AT_3 = Boolean.getBoolean("O3");

    static Stream<Arguments> cases() {
        String wanted = System.getProperty("targets", "");
        return IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS).boxed().flatMap(seed -> {
            RandomProgram program = RandomProgram.of(seed);
            return Stream.of(Platform.values())
                    .filter(platform -> wanted.isEmpty() || wanted.contains(platform.target()))
                    .map(platform -> Arguments.of(seed, platform, Named.of("its program", program)));
        });
    }

    @ParameterizedTest(name = "seed {0} on {1}")
    @MethodSource("cases")
    void printsWhatItMeans(
            int seed, Platform platform, RandomProgram program, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws IOException {
        Path file = Files.writeString(folder.resolve("test.ll"), program.text());
        Inlay.Builder compiler = platform.compiler()
                .optimization(seed % 4 == 3 ? 0 : seed % 4 == 1 || ALL_AT_3 ? 3 : 2)
                .output(seed % 3 == 0 ? Inlay.Output.ASSEMBLY : Inlay.Output.OBJECT)
                .features(System.getProperty("features", seed % 2 == 0 ? "" : extensions(platform, seed)));
        List<String> output =
                platform.compileAndRun(folder, compiler, program.text()).lines().toList();
        assertThat(output).hasSameSizeAs(program.output());
        for (int line = 0; line < output.size(); line++) {
            assertThat(output.get(line))
                    .as("the sum of %s in %s", program.observed().get(line), file)
                    .isEqualTo(program.output().get(line));
        }
    }

    private static String extensions(Platform platform, int seed) {
        return switch (platform) {
            case X86_64 -> (seed % 8 == 5 ? "+sse4.2" : "+avx2,+fma,+f16c,+movbe") + ",+popcnt,+lzcnt,+bmi,+bmi2";
            case AARCH64 -> "+crc,+lse,+dotprod,+fullfp16";
            case RISCV64 -> "+zba,+zbb,+zbc,+zbs,+unaligned-scalar-mem";
        };
    }
}
