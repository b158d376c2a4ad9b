package dev.inlay.internal.support;

import java.util.Arrays;
import java.util.Objects;

/** A growable list of longs. */
public final class LongList {
    private long[] items = new long[16];
    private int size;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public long get(int index) {
        if (HotChecks.ON) {
            check(index);
        }
        return items[index];
    }

    public void set(int index, long value) {
        if (HotChecks.ON) {
            check(index);
        }
        items[index] = value;
    }

    public void add(long value) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = value;
    }

    public long last() {
        return items[size - 1];
    }

    public long removeLast() {
        return items[--size];
    }

    public void clear() {
        size = 0;
    }

    public void truncate(int newSize) {
        assert newSize <= size;
        size = newSize;
    }

    /** Replaces the contents with {@code count} copies of {@code value}. */
    public void reset(int count, long value) {
        size = 0;
        growTo(count, value);
    }

    /** Appends copies of {@code value} until the list holds at least {@code count} items. */
    public void growTo(int count, long value) {
        if (count <= size) {
            return;
        }
        if (count > items.length) {
            items = Arrays.copyOf(items, Math.max(count, items.length * 2));
        }
        Arrays.fill(items, size, count, value);
        size = count;
    }

    public void sort() {
        Arrays.sort(items, 0, size);
    }

    public long[] toArray() {
        return Arrays.copyOf(items, size);
    }

    @Override
    public String toString() {
        return Arrays.toString(toArray());
    }

    private void check(int index) {
        Objects.checkIndex(index, size);
    }
}
