package dev.inlay.internal.support;

/** An open-addressed map from longs to ints that clears in constant time. */
public final class LongIntMap {
    private static final int LEAST_WORDS = 128;

    /** A table that has been this many times too large, this many times running, goes back to the least size. */
    private static final int SPARSE = 16;

    private static final long STAMP = 1L << Integer.SIZE;

    /** Each slot is a key, then a stamp and a value in one word. It is in use if its stamp is the current one. */
    private long[] words = new long[LEAST_WORDS];

    private long stamp = STAMP;
    private int size;
    private int sparseRounds;

    public int size() {
        return size;
    }

    public int get(long key, int absent) {
        long entry = words[slotOf(key) + 1];
        return entry >= stamp ? (int) entry : absent;
    }

    public void put(long key, int value) {
        int slot = slotOf(key);
        boolean isNew = words[slot + 1] < stamp;
        words[slot] = key;
        words[slot + 1] = stamp | value & STAMP - 1;
        if (isNew && ++size * 4 > words.length) {
            grow();
        }
    }

    public void clear() {
        // One huge function must not scatter the entries of all later ones over the cache.
        sparseRounds = words.length > SPARSE * Math.max(LEAST_WORDS, 4L * size) ? sparseRounds + 1 : 0;
        size = 0;
        stamp += STAMP;
        if (stamp < 0 || sparseRounds == SPARSE) {
            words = new long[LEAST_WORDS];
            stamp = STAMP;
        }
    }

    /** One key made of two ints, with the first in its upper half. */
    public static long pair(int first, int second) {
        return (long) first << 32 | second & STAMP - 1;
    }

    private int slotOf(long key) {
        long[] table = words;
        int mask = table.length - 2;
        int slot = (int) ((key ^ key >>> 32) * 0x9E3779B97F4A7C15L >>> 32) & mask;
        while (table[slot + 1] >= stamp && table[slot] != key) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] old = words;
        words = new long[old.length * 2];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] >= stamp) {
                int to = slotOf(old[from]);
                words[to] = old[from];
                words[to + 1] = old[from + 1];
            }
        }
    }
}
