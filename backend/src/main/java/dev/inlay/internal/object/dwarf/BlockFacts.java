package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.support.IntList;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A forward analysis whose facts map keys to values, and hold only where they hold on every path. It keeps the facts at
 * the start of each block, and those at one point, which the user steps through a block.
 */
final class BlockFacts {
    static final int NONE = -1;

    private final IntList keys = new IntList();

    // By key.
    private final int[] values;
    private final int[] places;

    /** By block, pairs of a key and a value; null until the block is reached. */
    private final int[] @Nullable [] starts;

    private final BitSet pending = new BitSet();

    /** How many facts have been handled, for the user's budget. */
    long work;

    BlockFacts(int keyCount, int blockCount) {
        values = new int[keyCount];
        places = new int[keyCount];
        starts = new int[blockCount][];
        Arrays.fill(values, NONE);
    }

    int size() {
        return keys.size();
    }

    /** Removing a key changes the index of the last one only. */
    int key(int index) {
        return keys.get(index);
    }

    int get(int key) {
        return values[key];
    }

    /** Sets a fact, or with {@link #NONE} removes it, and says whether that changed anything. */
    boolean put(int key, int value) {
        int old = values[key];
        values[key] = value;
        if (old == NONE && value != NONE) {
            places[key] = keys.size();
            keys.add(key);
        } else if (old != NONE && value == NONE) {
            keys.set(places[key], keys.last());
            places[keys.removeLast()] = places[key];
        }
        return old != value;
    }

    void clear() {
        while (!keys.isEmpty()) {
            values[keys.removeLast()] = NONE;
        }
    }

    /** Moves to the start of a block. Nothing holds in one that was never reached. */
    void enter(int block) {
        clear();
        int[] start = starts[block];
        for (int index = 0; start != null && index < start.length; index += 2) {
            put(start[index], start[index + 1]);
        }
        work += 1 + keys.size();
    }

    /** Takes an edge from the current point. */
    void flowTo(int block) {
        int[] known = starts[block];
        work += 1 + (known == null ? keys.size() : known.length / 2);
        if (known == null) {
            int[] start = new int[2 * keys.size()];
            for (int index = 0; index < keys.size(); index++) {
                start[2 * index] = keys.get(index);
                start[2 * index + 1] = values[keys.get(index)];
            }
            starts[block] = start;
            pending.set(block);
            return;
        }
        int kept = 0;
        for (int index = 0; index < known.length; index += 2) {
            if (values[known[index]] == known[index + 1]) {
                known[kept++] = known[index];
                known[kept++] = known[index + 1];
            }
        }
        if (kept < known.length) {
            starts[block] = Arrays.copyOf(known, kept);
            pending.set(block);
        }
    }

    /** Makes a block one that was never reached. */
    void forget(int block) {
        starts[block] = null;
    }

    boolean isStable() {
        return pending.isEmpty();
    }

    /** Says whether a block's start has changed since this was last asked. */
    boolean takePending(int block) {
        boolean was = pending.get(block);
        pending.clear(block);
        return was;
    }
}
