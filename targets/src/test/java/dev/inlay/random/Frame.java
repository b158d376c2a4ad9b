package dev.inlay.random;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** One run of a generated function, by the definitions of its operations. */
final class Frame {
    /** The bytes of each region of memory. */
    static final int REGION = 160;

    /** The regions that a function reaches: a global, what its first parameter points at, and an alloca. */
    static final List<String> REGIONS = List.of("@global", "%passed", "%local");

    /** A running sum for each place that observes a value. All frames of a run share them. */
    final long[] sums;

    final byte[][] regions;
    private final Map<String, List<BigInteger>> values = new HashMap<>();

    Frame(long[] sums, byte[] global, byte[] passed) {
        this.sums = sums;
        regions = new byte[][] {global, passed, global.clone()};
    }

    List<BigInteger> get(Value value) {
        return value.lanes().isEmpty() ? Objects.requireNonNull(values.get(value.name())) : value.lanes();
    }

    int getInt(Value value) {
        return get(value).get(0).intValue();
    }

    void set(Value value, List<BigInteger> lanes) {
        values.put(value.name(), lanes);
    }

    void run(List<Consumer<Frame>> steps) {
        steps.forEach(step -> step.accept(this));
    }
}
