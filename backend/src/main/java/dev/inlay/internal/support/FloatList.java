package dev.inlay.internal.support;

import java.util.Arrays;
import java.util.Objects;

/** A growable list of floats. */
public final class FloatList {
    private float[] items = new float[16];
    private int size;

    public float get(int index) {
        if (HotChecks.ON) {
            check(index);
        }
        return items[index];
    }

    public void set(int index, float value) {
        if (HotChecks.ON) {
            check(index);
        }
        items[index] = value;
    }

    public void increase(int index, float amount) {
        if (HotChecks.ON) {
            check(index);
        }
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

    private void check(int index) {
        Objects.checkIndex(index, size);
    }
}
