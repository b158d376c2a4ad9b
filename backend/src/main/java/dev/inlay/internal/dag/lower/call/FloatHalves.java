package dev.inlay.internal.dag.lower.call;

/**
 * Hands out float registers by halves, under {@code TWO_FLOATS_PER_REGISTER}.
 *
 * <pre>
 * (float a, double b, float c)   ->   a: low half of f0, b: f1, c: high half of f0
 * </pre>
 */
final class FloatHalves {
    static final int NONE = -1;
    static final int LONGEST_AGGREGATE = 4;

    private final int[] registers;
    private long taken;

    FloatHalves(int[] registers) {
        this.registers = registers;
    }

    /** Takes the first free run of so many values of one or two halves each, and gives its first half or {@link #NONE}. */
    int take(int count, int halvesEach) {
        int length = count * halvesEach;
        for (int first = 0; first + length <= 2 * registers.length; first += halvesEach) {
            long run = (1L << length) - 1 << first;
            if ((taken & run) == 0) {
                taken |= run;
                return first;
            }
        }
        taken = -1;
        return NONE;
    }

    int register(int half) {
        return registers[half / 2];
    }
}
