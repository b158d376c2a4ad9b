package dev.inlay.internal.util;

/** An open-addressed map from longs to ints that clears in constant time. */
public final class LongIntMap {
    private long[] keys = new long[64];
    private int[] values = new int[64];

    /** A slot is in use if its stamp is the current one. */
    private int[] stamps = new int[64];

    private int stamp = 1;
    private int size;

    public int size() {
        return size;
    }

    public int get(long key, int absent) {
        int slot = slotOf(key);
        return stamps[slot] == stamp ? values[slot] : absent;
    }

    public void put(long key, int value) {
        int slot = slotOf(key);
        values[slot] = value;
        if (stamps[slot] != stamp) {
            stamps[slot] = stamp;
            keys[slot] = key;
            if (++size * 2 > keys.length) {
                grow();
            }
        }
    }

    public void clear() {
        size = 0;
        if (++stamp == Integer.MAX_VALUE) {
            stamps = new int[keys.length];
            stamp = 1;
        }
    }

    /** One key made of two ints. */
    public static long pair(int high, int low) {
        return (long) high << 32 | Integer.toUnsignedLong(low);
    }

    private int slotOf(long key) {
        int mask = keys.length - 1;
        int slot = (int) ((key ^ key >>> 32) * 0x9E3779B97F4A7C15L >>> 32) & mask;
        while (stamps[slot] == stamp && keys[slot] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldValues = values;
        int[] oldStamps = stamps;
        keys = new long[oldKeys.length * 2];
        values = new int[keys.length];
        stamps = new int[keys.length];
        size = 0;
        for (int slot = 0; slot < oldKeys.length; slot++) {
            if (oldStamps[slot] == stamp) {
                put(oldKeys[slot], oldValues[slot]);
            }
        }
    }
}
