package dev.inlay.internal.driver;

import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Spelling;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Collects one compilation's printed stages, times and counts of records. */
public final class Recorder implements Observer {
    private final Set<String> printed;
    private final boolean countsRecords;
    private final Map<Integer, String> dumps = new TreeMap<>();
    private final long[] nanoseconds = new long[Stage.values().length];
    private final Map<String, Long> records = new TreeMap<>();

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
            String dump = "; after " + stage + ": " + Spelling.name("@", function.name()) + "\n" + pipeline.print(stage)
                    + "\n";
            synchronized (this) {
                dumps.put(function.index(), dumps.getOrDefault(function.index(), "") + dump);
            }
        }
        if (countsRecords && stage == Stage.SELECT) {
            count(pipeline);
        }
    }

    private synchronized void count(Pipeline pipeline) {
        Code code = pipeline.code;
        for (int block = 0; block < code.routine.blocks.count(); block++) {
            for (int instruction = code.first(block); instruction != Code.NONE; instruction = code.next(instruction)) {
                if (!Pseudo.is(code.opcode(instruction))) {
                    String name =
                            pipeline.machine.opcode(code.opcode(instruction)).name();
                    records.put(name, records.getOrDefault(name, 0L) + 1);
                }
            }
        }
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
        }
        return times;
    }

    public synchronized Map<String, Long> recordCounts() {
        return new TreeMap<>(records);
    }
}
