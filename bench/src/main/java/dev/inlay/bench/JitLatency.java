package dev.inlay.bench;

import dev.inlay.api.ir.IrBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** Runs {@link JitBenchmark}, and llc on one module of many such functions. */
public final class JitLatency {
    private static final int FUNCTIONS = 1000;

    private JitLatency() {}

    public static void main(String[] arguments) throws RunnerException, IOException, InterruptedException {
        double llc = llcMicroseconds();
        double warm = measure("warm").getMean();
        double first = measure("first").getPercentile(50);
        System.out.printf("llc, for each of %d functions  %7.0f us%n", FUNCTIONS, llc);
        System.out.printf("builder to callable, warm        %7.0f us, %.1f times as fast%n", warm, llc / warm);
        System.out.printf(
                "the first after the warm-up      %7.0f us, %.1f times the warm figure%n", first, first / warm);
    }

    private static Statistics measure(String benchmark) throws RunnerException {
        OptionsBuilder options = new OptionsBuilder();
        options.include(JitBenchmark.class.getName() + "." + benchmark + "$")
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        return new Runner(options.build()).runSingle().getPrimaryResult().getStatistics();
    }

    private static double llcMicroseconds() throws IOException, InterruptedException {
        IrBuilder module = new IrBuilder();
        for (int variant = 0; variant < FUNCTIONS; variant++) {
            JitBenchmark.addFunction(module, "f" + variant, variant);
        }
        Path file = Files.writeString(Files.createTempFile("functions", ".ll"), module.text());
        try {
            return Comparison.llcMilliseconds(file.toString()) * 1000 / FUNCTIONS;
        } finally {
            Files.delete(file);
        }
    }
}
