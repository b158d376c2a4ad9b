package dev.inlay.input;

import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Prints how compile time grows with each {@link Shape}. The arguments are a target, a size and, if not all, shapes. */
public final class Growth {
    private Growth() {}

    public static void main(String[] arguments) {
        Inlay inlay =
                Inlay.builder().target(arguments[0]).threads(1).timeStages(true).build();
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
        Result result = inlay.compile(shape.name(), shape.text(size));
        if (!result.succeeded()) {
            return result.diagnostics().get(0).message();
        }
        Map<String, Duration> times = result.stageTimes();
        Map.Entry<String, Duration> slowest = Collections.max(times.entrySet(), Map.Entry.comparingByValue());
        Duration total = times.values().stream().reduce(Duration.ZERO, Duration::plus);
        return "n=%d %6d ms, %6d in %-8s"
                .formatted(size, total.toMillis(), slowest.getValue().toMillis(), slowest.getKey());
    }
}
