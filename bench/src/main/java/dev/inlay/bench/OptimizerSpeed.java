package dev.inlay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Runs {@link CompileBenchmark} at -O3 on each module, beside opt and llc. */
public final class OptimizerSpeed {
    private static final String OPT = System.getProperty("opt", "opt");
    private static final int RUNS = 3;

    /** Inlay does not vectorise either. */
    private static final List<String> PASSES =
            List.of("-passes=default<O2>", "-vectorize-loops=false", "-vectorize-slp=false");

    private OptimizerSpeed() {}

    public static void main(String[] modules) throws RunnerException, IOException, InterruptedException {
        for (String module : modules) {
            double inlay = Comparison.inlayMilliseconds(module, 3);
            double llvm = llvmMilliseconds(module);
            System.out.printf(
                    "%s: Inlay %.0f ms, opt and llc %.0f ms, %.1f times as fast%n", module, inlay, llvm, llvm / inlay);
        }
    }

    private static double llvmMilliseconds(String module) throws IOException, InterruptedException {
        Path optimized = Files.createTempFile("optimized", ".bc");
        try {
            double best = Double.MAX_VALUE;
            for (int run = 0; run < RUNS; run++) {
                best = Math.min(
                        best, Usage.of(OPT, PASSES, module, "-o", optimized).seconds());
            }
            return best * 1000 + Comparison.llcMilliseconds(optimized.toString());
        } finally {
            Files.delete(optimized);
        }
    }
}
