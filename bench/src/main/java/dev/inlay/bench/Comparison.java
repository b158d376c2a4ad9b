package dev.inlay.bench;

import dev.inlay.api.Inlay;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link CompileBenchmark} and llc on each module, and shows where Inlay's time goes. */
public final class Comparison {
    private static final int LLC_RUNS = 3;
    private static final Duration STAGE_WARMUP = Duration.ofSeconds(25);
    private static final int STAGE_RUNS = 10;

    private Comparison() {}

    public static void main(String[] modules) throws RunnerException, IOException, InterruptedException {
        for (String module : modules) {
            double inlay = inlayMilliseconds(module, 2);
            double quick = inlayMilliseconds(module, 0);
            double llc = llcMilliseconds(module);
            System.out.printf("%s: Inlay %.1f ms, llc %.1f ms, %.1f times as fast%n", module, inlay, llc, llc / inlay);
            System.out.printf("  at -O0: %.1f ms, %.1f times as fast%n", quick, llc / quick);
            stageMilliseconds(Path.of(module))
                    .forEach((stage, time) -> System.out.printf("  %-10s %7.1f ms%n", stage, time));
        }
    }

    static double inlayMilliseconds(String module, int level) throws RunnerException {
        OptionsBuilder options = new OptionsBuilder();
        options.include(CompileBenchmark.class.getName())
                .param("module", module)
                .param("level", Integer.toString(level))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        return new Runner(options.build()).runSingle().getPrimaryResult().getScore();
    }

    /** The best of a few runs. */
    static double llcMilliseconds(String module) throws IOException, InterruptedException {
        ProcessBuilder llc = new ProcessBuilder(
                System.getProperty("llc", "llc"), "-O2", "-relocation-model=pic", "-filetype=obj", "-o", "/dev/null");
        long best = Long.MAX_VALUE;
        for (int run = 0; run < LLC_RUNS; run++) {
            long start = System.nanoTime();
            if (llc.inheritIO().redirectInput(new File(module)).start().waitFor() != 0) {
                throw new IOException("llc failed on " + module);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }

    /** Measured apart from the total, since reading the clock between stages costs a little. */
    private static Map<String, Double> stageMilliseconds(Path module) throws IOException {
        Inlay inlay = CompileBenchmark.compiler().timeStages(true).build();
        for (long start = System.nanoTime(); System.nanoTime() - start < STAGE_WARMUP.toNanos(); ) {
            inlay.compile(module);
        }
        Map<String, Double> means = new LinkedHashMap<>();
        for (int run = 0; run < STAGE_RUNS; run++) {
            inlay.compile(module)
                    .stageTimes()
                    .forEach((stage, time) -> means.merge(stage, time.toNanos() / 1e6 / STAGE_RUNS, Double::sum));
        }
        return means;
    }
}
