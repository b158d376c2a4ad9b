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
    private final IntList open = new IntList();

    Packs() {
        clear();
    }

    void clear() {
        starts.reset(1, 0);
        counts.reset(1, 0);
        nodes.clear();
        open.clear();
    }

    public int count(int pack) {
        return pack >= 0 ? 1 : counts.get(EMPTY - pack);
    }

    public int get(int pack, int index) {
        assert index >= 0 && index < count(pack);
        return pack >= 0 ? pack : nodes.get(starts.get(EMPTY - pack) + index);
    }

    public int last(int pack) {
        return get(pack, count(pack) - 1);
    }

    /** The {@code count} nodes from {@code first} on, without copying them. */
    public int slice(int pack, int first, int count) {
        if (count <= 1) {
            return count == 0 ? EMPTY : get(pack, first);
        }
        return count == count(pack) ? pack : name(starts.get(EMPTY - pack) + first, count);
    }

    /** A pack in which the nodes of {@code patch} stand from {@code first} on. */
    public int replace(int pack, int first, int patch) {
        int end = first + count(patch);
        int mark = mark();
        push(slice(pack, 0, first));
        push(patch);
        push(slice(pack, end, count(pack) - end));
        return finish(mark);
    }

    /** As {@link #replace}, but in place. The pack is one of several nodes that came from there, and is not read again. */
    public int overwrite(int pack, int first, int patch) {
        for (int index = 0; index < count(patch); index++) {
            nodes.set(starts.get(EMPTY - pack) + first + index, get(patch, index));
        }
        return pack;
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
        int pack = name(nodes.size(), count);
        for (int index = mark; index < open.size(); index++) {
            nodes.add(open.get(index));
        }
        open.truncate(mark);
        return pack;
    }

    private int name(int start, int count) {
        starts.add(start);
        counts.add(count);
        return EMPTY - (starts.size() - 1);
    }
}
