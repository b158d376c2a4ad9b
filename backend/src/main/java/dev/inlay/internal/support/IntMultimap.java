package dev.inlay.internal.support;

/**
 * A list of ints for each of a dense range of keys, newest first.
 *
 * <pre>{@code
 * for (int link = map.first(key); link != IntMultimap.END; link = map.next(link)) { ... map.value(link) ... }
 * }</pre>
 */
public final class IntMultimap {
    public static final int END = -1;

    private final IntList firsts = new IntList();
    private final IntList nexts = new IntList();
    private final IntList values = new IntList();

    /** Empties the map, and makes the ints below {@code keys} its keys. */
    public void reset(int keys) {
        firsts.reset(keys, END);
        nexts.clear();
        values.clear();
    }

    public void add(int key, int value) {
        nexts.add(firsts.get(key));
        firsts.set(key, values.size());
        values.add(value);
    }

    /** Whether {@code value} is what was last added under {@code key}. */
    public boolean isNewest(int key, int value) {
        int link = firsts.get(key);
        return link != END && values.get(link) == value;
    }

    public int first(int key) {
        return firsts.get(key);
    }

    public int next(int link) {
        return nexts.get(link);
    }

    public int value(int link) {
        return values.get(link);
    }
}
