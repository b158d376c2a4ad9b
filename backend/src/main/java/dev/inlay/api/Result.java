package dev.inlay.api;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What compiling one module gave. */
public final class Result {
    private final byte[] output;
    private final List<Diagnostic> diagnostics;
    private final String dumps;
    private final Map<String, Duration> stageTimes;
    private final Map<String, Long> recordCounts;
    private final Map<String, Long> fallbackCounts;

    Result(
            byte[] output,
            List<Diagnostic> diagnostics,
            String dumps,
            Map<String, Duration> stageTimes,
            Map<String, Long> recordCounts,
            Map<String, Long> fallbackCounts) {
        this.output = output;
        this.diagnostics = List.copyOf(diagnostics);
        this.dumps = dumps;
        this.stageTimes = Collections.unmodifiableMap(stageTimes);
        this.recordCounts = Collections.unmodifiableMap(recordCounts);
        this.fallbackCounts = Collections.unmodifiableMap(fallbackCounts);
    }

    /** Whether there is output, and so no error. */
    public boolean succeeded() {
        return diagnostics.isEmpty() || diagnostics.get(0).severity() == Diagnostic.Severity.WARNING;
    }

    /** The first errors in source order, each followed by its notes; or, if there are none, the warnings. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /**
     * A copy of the object file, or of the assembly text.
     *
     * @throws IllegalStateException with the first error, if compiling failed
     */
    public byte[] bytes() {
        if (!succeeded()) {
            throw new IllegalStateException(diagnostics.get(0).toString());
        }
        return output.clone();
    }

    /**
     * The assembly text.
     *
     * @throws IllegalStateException with the first error, if compiling failed
     */
    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    /** Each function after the stages that were asked for. The text is for people, and its form may change. */
    public String dumps() {
        return dumps;
    }

    /** Each stage's time summed over the threads, in the stages' order; empty unless asked for. */
    public Map<String, Duration> stageTimes() {
        return stageTimes;
    }

    /** How often the code uses each of the target's records, by name, unused ones included; empty unless asked for. */
    public Map<String, Long> recordCounts() {
        return recordCounts;
    }

    /**
     * How often the target had no record for an operation, by what was done instead: an expansion, a library call or
     * work lane by lane. It is filled with {@link #recordCounts}, and its keys are for people.
     */
    public Map<String, Long> fallbackCounts() {
        return fallbackCounts;
    }
}
