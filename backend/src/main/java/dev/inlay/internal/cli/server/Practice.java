package dev.inlay.internal.cli.server;

import dev.inlay.api.Inlay;
import dev.inlay.internal.cli.Rehearsal;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** Compiles a sample while no client waits, so that the JVM has optimised the compiler before the first one comes. */
final class Practice {
    private static final Duration LENGTH = Duration.ofSeconds(Long.getLong("inlay.warmUpSeconds", 15));
    private static final Duration PAUSE = Duration.ofMillis(100);

    private Practice() {}

    static void run(BooleanSupplier busy) {
        List<Inlay> compilers = List.of(
                Inlay.builder().output(Inlay.Output.OBJECT).build(),
                Inlay.builder().build());
        try (InputStream resource = Objects.requireNonNull(Rehearsal.class.getResourceAsStream("rehearsal.ll"))) {
            byte[] sample = resource.readAllBytes();
            for (long start = System.nanoTime(); System.nanoTime() - start < LENGTH.toNanos(); ) {
                if (busy.getAsBoolean()) {
                    Thread.sleep(PAUSE.toMillis());
                } else {
                    compilers.forEach(compiler -> compiler.compile("sample.ll", sample));
                }
            }
        } catch (IOException | InterruptedException stopped) {
            // Only speed depends on it.
        }
    }
}
