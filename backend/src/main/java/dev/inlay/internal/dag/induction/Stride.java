package dev.inlay.internal.dag.induction;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;

/** The addresses of a loop that differ only by constants: {@code counter * scale + base} plus an offset each. */
final class Stride {
    final int counter;
    final int scale;
    final int base;
    final IntList addresses = new IntList();
    final LongList offsets = new LongList();

    /** Whether every access can scale the counter and add the base itself. */
    boolean takesCounter = true;

    /** Whether every access can add the base to a register itself. */
    boolean takesIndex = true;

    /** The new phi that stands for the counter, or none. */
    int phi = NONE;

    /** Whether the phi holds the base too. */
    boolean isPointer;

    /** What the phi starts as and gains in each round; none if another stride has made the phi. */
    int first = NONE;

    int step = NONE;

    Stride(int counter, int scale, int base) {
        this.counter = counter;
        this.scale = scale;
        this.base = base;
    }

    boolean movesLike(Stride other) {
        return counter == other.counter && scale == other.scale;
    }
}
