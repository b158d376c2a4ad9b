package dev.inlay.internal.cli;

import dev.inlay.api.Result;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What the inputs of one command have to say, printed in their order whichever finishes first. */
final class Reports {
    /** A run that is shorter shows no progress. */
    private static final long QUIET_NANOSECONDS = 1_000_000_000;

    private static final String ERASE_LINE = "\r\033[K";

    private final Terminal terminal;
    private final int total;
    private final long start = System.nanoTime();
    private final Map<Integer, String> waiting = new HashMap<>();
    private final Map<String, Long> nanoseconds = new LinkedHashMap<>();
    private final Map<String, Long> records = new TreeMap<>();
    private final Map<String, Long> fallbacks = new TreeMap<>();
    private int printed;
    private int status = ExitStatus.SUCCESS;
    private boolean showsProgress;

    Reports(Terminal terminal, int total) {
        this.terminal = terminal;
        this.total = total;
    }

    synchronized void add(Result result) {
        for (Map.Entry<String, Duration> time : result.stageTimes().entrySet()) {
            nanoseconds.put(
                    time.getKey(),
                    nanoseconds.getOrDefault(time.getKey(), 0L)
                            + time.getValue().toNanos());
        }
        sum(result.recordCounts(), records);
        sum(result.fallbackCounts(), fallbacks);
    }

    private static void sum(Map<String, Long> counts, Map<String, Long> totals) {
        for (Map.Entry<String, Long> count : counts.entrySet()) {
            totals.put(count.getKey(), totals.getOrDefault(count.getKey(), 0L) + count.getValue());
        }
    }

    synchronized void finished(int input, int inputStatus, String messages) {
        status = Math.max(status, inputStatus);
        waiting.put(input, messages);
        StringBuilder text = new StringBuilder(showsProgress ? ERASE_LINE : "");
        while (waiting.containsKey(printed)) {
            text.append(waiting.remove(printed++));
        }
        showsProgress = terminal.interactive() && printed < total && System.nanoTime() - start > QUIET_NANOSECONDS;
        if (showsProgress) {
            text.append("compiled ")
                    .append(printed + waiting.size())
                    .append(" of ")
                    .append(total)
                    .append(" files");
        }
        terminal.err().print(text);
    }

    synchronized int status() {
        return status;
    }

    synchronized String times() {
        long sum = 0;
        for (long time : nanoseconds.values()) {
            sum += time;
        }
        StringBuilder table = new StringBuilder("stage             ms   share, summed over the threads\n");
        for (Map.Entry<String, Long> time : nanoseconds.entrySet()) {
            table.append(row(time.getKey(), time.getValue(), sum));
        }
        return table.append(row("total", sum, sum)).toString();
    }

    private static String row(String stage, long time, long sum) {
        return String.format(Locale.ROOT, "%-10s %9.1f %6.1f%%\n", stage, time / 1e6, 100.0 * time / Math.max(1, sum));
    }

    /** A line for each fallback, then for each record, the most used first: its count, a tab and its name. */
    synchronized String coverage() {
        StringBuilder text = new StringBuilder();
        for (Map<String, Long> counts : List.of(fallbacks, records)) {
            counts.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .forEach(count -> text.append(count.getValue())
                            .append('\t')
                            .append(count.getKey())
                            .append('\n'));
        }
        return text.toString();
    }
}
