package dev.inlay.internal.cli.server;

import dev.inlay.api.Inlay;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Compiles samples while no client waits, so that the JVM has optimised the compiler before the first one comes. */
final class Practice {
    private static final Duration LENGTH = Duration.ofSeconds(Long.getLong("inlay.warmUpSeconds", 3));
    private static final Duration PAUSE = Duration.ofMillis(100);

    private Practice() {}

    static void run(BooleanSupplier busy) {
        List<Inlay> compilers = List.of(
                Inlay.builder().output(Inlay.Output.OBJECT).threads(1).build(),
                Inlay.builder().threads(1).build());
        try {
            PracticeModule samples = new PracticeModule();
            for (long start = System.nanoTime(); System.nanoTime() - start < LENGTH.toNanos(); ) {
                if (busy.getAsBoolean()) {
                    Thread.sleep(PAUSE.toMillis());
                } else {
                    byte[] sample = samples.next();
                    compilers.forEach(compiler -> compiler.compile("sample.ll", sample));
                }
            }
        } catch (IOException | InterruptedException stopped) {
            // Only speed depends on it.
        }
    }
}
