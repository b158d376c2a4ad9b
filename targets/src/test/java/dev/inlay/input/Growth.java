package dev.inlay.input;

import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Prints how compile time grows with each {@link Shape}. The arguments are a target, a size and, if not all, shapes; {@code -Dlevel=3} adds the optimiser. */
public final class Growth {
    private Growth() {}

    public static void main(String[] arguments) {
        Inlay inlay = Inlay.builder()
                .target(arguments[0])
                .optimization(Integer.getInteger("level", 2))
                .threads(1)
                .timeStages(true)
                .build();
        int size = Integer.parseInt(arguments[1]);
        List<String> wanted = List.of(arguments).subList(2, arguments.length);
        for (Shape shape : Shape.ALL) {
            if (wanted.isEmpty() || wanted.contains(shape.name())) {
                System.out.printf(
                        "%-17s %s; %s%n", shape.name(), measure(inlay, shape, size), measure(inlay, shape, 10 * size));
            }
        }
    }

    private static String measure(Inlay inlay, Shape shape, int size) {
        String text = shape.text(size);
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Result result = inlay.compile(shape.name(), text);
        Duration spent = Duration.ofNanos(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
        if (!result.succeeded()) {
            return result.diagnostics().get(0).message();
        }
        String slowest = Collections.max(result.stageTimes().entrySet(), Map.Entry.comparingByValue())
                .getKey();
        return "n=%d %6d ms of CPU, most in %-8s".formatted(size, spent.toMillis(), slowest);
    }
}
