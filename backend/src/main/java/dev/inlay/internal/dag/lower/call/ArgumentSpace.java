package dev.inlay.internal.dag.lower.call;

import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;

/** The registers and the stack that are still free while one signature is placed. */
final class ArgumentSpace {
    private static final int LARGEST_AREA = 1 << 30;

    private final LoweringContext context;
    private final int[][] order;
    private final boolean sharesPositions;
    private final int[] next = new int[Register.MAX_BANKS];
    private final long[] taken = new long[Register.MAX_BANKS];
    private long stackBytes;

    /** @param order each bank's registers, in the order that they are handed out */
    ArgumentSpace(LoweringContext context, int[][] order, boolean sharesPositions) {
        this.context = context;
        this.order = order;
        this.sharesPositions = sharesPositions;
    }

    /** How many of a bank's registers are taken or skipped. */
    int used(int bank) {
        return Math.min(next[bank], order[bank].length);
    }

    int left(int bank) {
        int left = 0;
        for (int index = next[bank]; index < order[bank].length; index++) {
            left += isTaken(order[bank][index]) ? 0 : 1;
        }
        return left;
    }

    /** Takes the next register of a bank that has one {@link #left}. */
    int take(int bank) {
        while (isTaken(order[bank][next[bank]])) {
            next[bank]++;
        }
        int register = order[bank][next[bank]++];
        mark(register);
        if (sharesPositions) {
            Arrays.fill(next, next[bank]);
        }
        return register;
    }

    /** Takes the first free ones of some registers, until there are {@code count} in the list. */
    void takeFirstFree(int[] candidates, int count, IntList into) {
        for (int register : candidates) {
            if (into.size() < count && !isTaken(register)) {
                mark(register);
                into.add(register);
            }
        }
    }

    boolean isAnyFree(int[] registers) {
        for (int register : registers) {
            if (!isTaken(register)) {
                return true;
            }
        }
        return false;
    }

    void skipToEven(int bank) {
        next[bank] += next[bank] & 1;
    }

    void skipAll(int bank) {
        next[bank] = Math.max(next[bank], order[bank].length);
    }

    /** Gives the offset of some more stack. */
    long reserve(long bytes, long alignment) {
        long offset = DataLayout.alignUp(stackBytes, alignment);
        stackBytes = offset + bytes;
        if (stackBytes > LARGEST_AREA) {
            throw context.error("the arguments are too large: they may take at most " + LARGEST_AREA + " bytes");
        }
        return offset;
    }

    long stackBytes() {
        return stackBytes;
    }

    private boolean isTaken(int register) {
        return (taken[Register.bank(register)] >>> Register.number(register) & 1) != 0;
    }

    private void mark(int register) {
        taken[Register.bank(register)] |= 1L << Register.number(register);
    }
}
