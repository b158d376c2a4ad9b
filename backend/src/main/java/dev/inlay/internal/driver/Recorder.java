package dev.inlay.internal.driver;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.optimize.Pass;
import dev.inlay.internal.ir.print.IrPrinter;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.code.LoweringListener;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects one compilation's printed stages, times and counts of records. */
public final class Recorder implements Observer {
    private final Set<String> printed;
    private final boolean countsRecords;
    private final Map<Integer, String> dumps = new TreeMap<>();
    private final long[] nanoseconds = new long[Stage.values().length];
    private final Map<Pass, Long> passNanoseconds = new TreeMap<>();
    private final RecordCoverage coverage = new RecordCoverage();

    public Recorder(Set<String> printedStages, boolean countsRecords) {
        this.printed = printedStages;
        this.countsRecords = countsRecords;
    }

    @Override
    public synchronized void took(Stage stage, long time) {
        nanoseconds[stage.ordinal()] += time;
    }

    @Override
    public void after(Stage stage, Function function, Pipeline pipeline) {
        if (!printed.isEmpty() && printed.contains(stage.toString())) {
            dump(stage, function, pipeline.print(stage));
        }
        if (countsRecords && stage == Stage.LAYOUT) {
            coverage.addInstructions(pipeline.machine, pipeline.code);
        }
    }

    @Override
    public synchronized void after(Pass pass, Body body, long time) {
        passNanoseconds.put(pass, passNanoseconds.getOrDefault(pass, 0L) + time);
        if (!printed.isEmpty() && printed.contains(pass.toString())) {
            dump(pass, body.function(), IrPrinter.print(body));
        }
    }

    private synchronized void dump(Enum<?> step, Function function, String text) {
        String dump = "; after " + step + ": " + Spelling.name("@", function.name()) + "\n" + text + "\n";
        dumps.put(function.index(), dumps.getOrDefault(function.index(), "") + dump);
    }

    @Override
    public @Nullable SelectionListener selectionOf(Function function) {
        return countsRecords ? coverage : null;
    }

    @Override
    public @Nullable LoweringListener loweringOf(Function function) {
        return countsRecords ? coverage : null;
    }

    /** The printed stages of every function, in source order. */
    public synchronized String dumps() {
        return String.join("", dumps.values());
    }

    /** Each stage's time, summed over the threads. */
    public synchronized Map<String, Duration> times() {
        Map<String, Duration> times = new LinkedHashMap<>();
        for (Stage stage : Stage.values()) {
            times.put(stage.toString(), Duration.ofNanos(nanoseconds[stage.ordinal()]));
            if (stage == Stage.VERIFY) {
                for (Map.Entry<Pass, Long> pass : passNanoseconds.entrySet()) {
                    times.put(pass.getKey().toString(), Duration.ofNanos(pass.getValue()));
                }
            }
        }
        return times;
    }

    public Map<String, Long> recordCounts() {
        return coverage.counts();
    }

    public Map<String, Long> fallbackCounts() {
        return coverage.fallbacks();
    }
}
