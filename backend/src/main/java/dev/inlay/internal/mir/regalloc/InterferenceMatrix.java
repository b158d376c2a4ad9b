package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Register;
import java.util.Arrays;

/**
 * When each physical register is taken, as a bit for each position. An instruction <i>blocks</i> a register for good;
 * an interval <i>holds</i> it until it is evicted.
 */
final class InterferenceMatrix {
    /** The answer to a search that found no position. */
    static final int NEVER = Integer.MAX_VALUE;

    private static final int WORD = 6;

    /** A long span names its holder again at this interval, so that the search for the name is short. */
    private static final int SIGNPOSTS = 2048;

    /** The planes below keep the words of all registers for one stretch of positions together. */
    private final int rowCount;

    private final int[] rows = new int[Register.FIRST_VIRTUAL];
    private final int[] bankSizes = new int[Register.MAX_BANKS];
    private long[] taken = new long[0];
    private long[] blocked = new long[0];
    private long[] upperHalves = new long[0];
    private long[] spanStarts = new long[0];
    private long[] calls = new long[0];
    private final RegisterNotes holders = new RegisterNotes();
    private final RegisterNotes lenders = new RegisterNotes();

    InterferenceMatrix(Machine machine) {
        int count = 0;
        for (Bank bank : machine.banks()) {
            bankSizes[bank.index()] = bank.size();
            for (int number = 0; number < bank.size(); number++) {
                rows[Register.physical(bank.index(), number)] = count++;
            }
        }
        rowCount = count;
    }

    void reset(int positions) {
        int words = (positions >> WORD) + 1;
        taken = cleared(taken, words * rowCount);
        blocked = cleared(blocked, words * rowCount);
        upperHalves = cleared(upperHalves, words * rowCount);
        spanStarts = cleared(spanStarts, words * rowCount);
        calls = cleared(calls, words);
        holders.reset(positions);
        lenders.reset(positions);
    }

    void block(int register, int from, int to) {
        flip(blocked, register, from, to, true);
        flip(taken, register, from, to, true);
    }

    /** Blocks registers of one bank within one instruction. */
    void blockAll(int bank, long mask, int from, int to) {
        long bits = span(from >> WORD, from, to);
        int base = index(Register.physical(bank, 0), from >> WORD);
        for (long rest = mask; rest != 0; rest &= rest - 1) {
            blocked[base + Long.numberOfTrailingZeros(rest)] |= bits;
            taken[base + Long.numberOfTrailingZeros(rest)] |= bits;
        }
    }

    /** Blocks registers for wide values alone. */
    void blockUpperHalves(int bank, long mask, int position) {
        int base = index(Register.physical(bank, 0), position >> WORD);
        for (long rest = mask; rest != 0; rest &= rest - 1) {
            upperHalves[base + Long.numberOfTrailingZeros(rest)] |= 1L << position;
        }
    }

    void markCall(int position) {
        calls[position >> WORD] |= 1L << position;
    }

    /** Notes that a register is blocked at a position only to hold a value, which may therefore stay in it. */
    void lend(int register, int position, int value) {
        lenders.put(register, position, value);
    }

    /** The value that {@link #lend} named, or {@link Register#NONE}. */
    int lender(int register, int position) {
        return lenders.get(register, position, Register.NONE);
    }

    void hold(int register, int from, int to, int interval) {
        flip(taken, register, from, to, true);
        for (int at = from; at < to; at = (at | SIGNPOSTS - 1) + 1) {
            spanStarts[index(register, at >> WORD)] |= 1L << at;
            holders.put(register, at, interval);
        }
    }

    void release(int register, int from, int to) {
        flip(taken, register, from, to, false);
        for (int at = from; at < to; at = (at | SIGNPOSTS - 1) + 1) {
            spanStarts[index(register, at >> WORD)] &= ~(1L << at);
        }
    }

    /** The interval that holds a register at a position where it is taken and not blocked. */
    int holder(int register, int position) {
        int word = position >> WORD;
        long starts = spanStarts[index(register, word)] & -1L >>> ~position;
        while (starts == 0) {
            starts = spanStarts[index(register, --word)];
        }
        return holders.get(register, highest(word, starts), LiveIntervals.NONE);
    }

    boolean isBlocked(int register, int position, boolean wide) {
        int index = index(register, position >> WORD);
        return ((blocked[index] | (wide ? upperHalves[index] : 0)) >>> position & 1) != 0;
    }

    boolean isFree(int register, int from, int to) {
        return firstTaken(register, from, to, false) == NEVER;
    }

    /** The first position in a span at which a register is taken, or {@link #NEVER}. */
    int firstTaken(int register, int from, int to, boolean wide) {
        for (int word = from >> WORD; from < to && word <= (to - 1) >> WORD; word++) {
            int index = index(register, word);
            long bits = (taken[index] | (wide ? upperHalves[index] : 0)) & span(word, from, to);
            if (bits != 0) {
                return (word << WORD) + Long.numberOfTrailingZeros(bits);
            }
        }
        return NEVER;
    }

    /** The registers of a bank that are taken anywhere in a span, as a bit for each. */
    long takenWithin(int bank, int from, int to, boolean wide) {
        long registers = 0;
        for (int word = from >> WORD; from < to && word <= (to - 1) >> WORD; word++) {
            long bits = span(word, from, to);
            int base = index(Register.physical(bank, 0), word);
            for (int number = bankSizes[bank] - 1; number >= 0; number--) {
                long hits = (taken[base + number] | (wide ? upperHalves[base + number] : 0)) & bits;
                registers |= (hits | -hits) >>> Long.SIZE - 1 << number;
            }
        }
        return registers;
    }

    /** The last position at which a register is taken, in a span that has one. */
    int lastTaken(int register, int from, int to, boolean wide) {
        for (int word = (to - 1) >> WORD; ; word--) {
            int index = index(register, word);
            long bits = (taken[index] | (wide ? upperHalves[index] : 0)) & span(word, from, to);
            if (bits != 0) {
                return highest(word, bits);
            }
        }
    }

    /** The first position in a span at which the holder before it may not be all that is in the way, or its end. */
    int firstNotHeld(int register, int from, int to) {
        for (int word = from >> WORD; from < to && word <= (to - 1) >> WORD; word++) {
            int index = index(register, word);
            long bits =
                    (~taken[index] | blocked[index] | upperHalves[index] | spanStarts[index]) & span(word, from, to);
            if (bits != 0) {
                return (word << WORD) + Long.numberOfTrailingZeros(bits);
            }
        }
        return to;
    }

    /** The first call in a span, or {@link #NEVER}. */
    int firstCall(int from, int to) {
        for (int word = from >> WORD; from < to && word <= (to - 1) >> WORD; word++) {
            long bits = calls[word] & span(word, from, to);
            if (bits != 0) {
                return (word << WORD) + Long.numberOfTrailingZeros(bits);
            }
        }
        return NEVER;
    }

    private void flip(long[] plane, int register, int from, int to, boolean on) {
        for (int word = from >> WORD; word <= (to - 1) >> WORD; word++) {
            int index = index(register, word);
            long bits = span(word, from, to);
            plane[index] = on ? plane[index] | bits : plane[index] & ~bits | blocked[index];
        }
    }

    private int index(int register, int word) {
        return word * rowCount + rows[register];
    }

    /** The bits of one word that lie in a span. */
    private static long span(int word, int from, int to) {
        return (word == from >> WORD ? -1L << from : -1L) & (word == (to - 1) >> WORD ? -1L >>> -to : -1L);
    }

    private static int highest(int word, long bits) {
        return (word << WORD) + Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }

    private static long[] cleared(long[] plane, int size) {
        if (size > plane.length) {
            return new long[size + size / 2];
        }
        Arrays.fill(plane, 0, size, 0);
        return plane;
    }
}
