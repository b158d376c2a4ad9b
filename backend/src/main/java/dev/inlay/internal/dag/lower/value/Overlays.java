package dev.inlay.internal.dag.lower.value;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.internal.support.IntList;

/** Persistent maps from places to nodes. Each is a trie, named by its root, that shares all it can with its source. */
final class Overlays {
    static final int EMPTY = NONE;

    private static final int BITS = 4;
    private static final int FAN_OUT = 1 << BITS;

    /** The ints that one change takes. */
    static final int COST = FAN_OUT * Integer.SIZE / BITS;

    private final IntList cells = new IntList();

    void clear() {
        cells.clear();
    }

    /** The node at a place, or {@code NONE}. */
    int get(int overlay, int place) {
        int at = overlay;
        for (int shift = Integer.SIZE - BITS; shift >= 0 && at != NONE; shift -= BITS) {
            at = cells.get(at + (place >>> shift & FAN_OUT - 1));
        }
        return at;
    }

    /** An overlay that differs from another in one place. */
    int with(int overlay, int place, int node) {
        int root = cells.size();
        int old = overlay;
        for (int shift = Integer.SIZE - BITS; shift >= 0; shift -= BITS) {
            int digit = place >>> shift & FAN_OUT - 1;
            int below = shift == 0 ? node : cells.size() + FAN_OUT;
            for (int index = 0; index < FAN_OUT; index++) {
                cells.add(index == digit ? below : old == NONE ? NONE : cells.get(old + index));
            }
            old = old == NONE ? NONE : cells.get(old + digit);
        }
        return root;
    }
}
