package dev.inlay.internal.dag.lower.value;

import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.support.IntList;

/**
 * Immutable lists of nodes, each named by one int. A pack of one node is that node, so the common scalar costs
 * nothing, and code written for packs serves values of any size.
 *
 * <p>Packs are built on a stack, so building one may interrupt building another:
 *
 * <pre>{@code
 * int mark = packs.mark();
 * packs.push(low);
 * packs.push(high);
 * int pack = packs.finish(mark);
 * }</pre>
 */
public final class Packs {
    /** The value of a type without parts. The packs of several nodes count down from here. */
    public static final int EMPTY = -2;

    private final IntList starts = new IntList();
    private final IntList counts = new IntList();
    private final IntList nodes = new IntList();

    /** By pack: where it differs from its run of {@link #nodes}. */
    private final IntList changes = new IntList();

    private final Overlays overlays = new Overlays();
    private final IntList open = new IntList();

    Packs() {
        clear();
    }

    void clear() {
        starts.reset(1, 0);
        counts.reset(1, 0);
        changes.reset(1, Overlays.EMPTY);
        overlays.clear();
        nodes.clear();
        open.clear();
    }

    public int count(int pack) {
        return pack >= 0 ? 1 : counts.get(EMPTY - pack);
    }

    public int get(int pack, int index) {
        assert index >= 0 && index < count(pack);
        if (pack >= 0) {
            return pack;
        }
        int place = starts.get(EMPTY - pack) + index;
        int changed = overlays.get(changes.get(EMPTY - pack), place);
        return changed != Dag.NONE ? changed : nodes.get(place);
    }

    public int last(int pack) {
        return get(pack, count(pack) - 1);
    }

    /** The {@code count} nodes from {@code first} on, without copying them. */
    public int slice(int pack, int first, int count) {
        if (count <= 1) {
            return count == 0 ? EMPTY : get(pack, first);
        }
        return count == count(pack) ? pack : name(starts.get(EMPTY - pack) + first, count, changes.get(EMPTY - pack));
    }

    /** A pack in which the nodes of {@code patch} stand from {@code first} on. */
    public int replace(int pack, int first, int patch) {
        // Copying at each step would make a chain of insertions quadratic.
        if (count(pack) > Overlays.COST * Math.max(count(patch), 1)) {
            int start = starts.get(EMPTY - pack);
            int overlay = changes.get(EMPTY - pack);
            for (int index = 0; index < count(patch); index++) {
                overlay = overlays.with(overlay, start + first + index, get(patch, index));
            }
            return name(start, count(pack), overlay);
        }
        int end = first + count(patch);
        int mark = mark();
        push(slice(pack, 0, first));
        push(patch);
        push(slice(pack, end, count(pack) - end));
        return finish(mark);
    }

    public int join(int first, int second) {
        int mark = mark();
        push(first);
        push(second);
        return finish(mark);
    }

    public int repeat(int pack, int times) {
        int mark = mark();
        for (int index = 0; index < times; index++) {
            push(pack);
        }
        return finish(mark);
    }

    /** Starts a pack. */
    public int mark() {
        return open.size();
    }

    /** Appends a node, or all those of a pack, to the pack started last. */
    public void push(int pack) {
        for (int index = 0; index < count(pack); index++) {
            open.add(get(pack, index));
        }
    }

    /** Pushes a node; or, given {@link Dag#NONE}, gives up the pack started at {@code mark} and says false. */
    public boolean tryPush(int mark, int node) {
        if (node == Dag.NONE) {
            open.truncate(mark);
            return false;
        }
        push(node);
        return true;
    }

    public int finish(int mark) {
        int count = open.size() - mark;
        if (count <= 1) {
            return count == 0 ? EMPTY : open.removeLast();
        }
        int pack = name(nodes.size(), count, Overlays.EMPTY);
        for (int index = mark; index < open.size(); index++) {
            nodes.add(open.get(index));
        }
        open.truncate(mark);
        return pack;
    }

    private int name(int start, int count, int overlay) {
        changes.add(overlay);
        starts.add(start);
        counts.add(count);
        return EMPTY - (starts.size() - 1);
    }
}
