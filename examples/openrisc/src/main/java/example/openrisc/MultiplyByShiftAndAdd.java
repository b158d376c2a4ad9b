package example.openrisc;

import dev.inlay.dsl.Rule;
import example.openrisc.OpenRisc.Gpr;

/** Multiplies by 3, 5, 9 and so on without the multiplier. */
@Rule(match = "mul(a, c)", when = "isPowerOfTwo(c - 1)", emit = "Alu(ADD, Shifti(SLL, a, log2(c - 1)), a)")
record MultiplyByShiftAndAdd(Gpr a, long c) {
    static boolean isPowerOfTwo(long c) {
        return Long.bitCount(c) == 1;
    }

    static long log2(long c) {
        return Long.numberOfTrailingZeros(c);
    }
}
