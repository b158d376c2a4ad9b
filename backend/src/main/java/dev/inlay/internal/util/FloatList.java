package dev.inlay.internal.util;

import java.util.Arrays;

/** A growable list of floats. */
public final class FloatList {
    private float[] items = new float[16];
    private int size;

    public float get(int index) {
        assert index < size;
        return items[index];
    }

    public void set(int index, float value) {
        assert index < size;
        items[index] = value;
    }

    public void increase(int index, float amount) {
        assert index < size;
        items[index] += amount;
    }

    public void add(float value) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = value;
    }

    public void clear() {
        size = 0;
    }

    /** Replaces the contents with {@code count} zeros. */
    public void reset(int count) {
        if (count > items.length) {
            items = new float[Math.max(count, items.length * 2)];
        } else {
            Arrays.fill(items, 0, count, 0);
        }
        size = count;
    }
}
