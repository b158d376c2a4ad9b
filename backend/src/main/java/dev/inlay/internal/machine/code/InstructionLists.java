package dev.inlay.internal.machine.code;

import java.util.Arrays;

/** The order of nodes or instructions within their blocks, as doubly linked lists over dense ids. */
public final class InstructionLists {
    public static final int NONE = -1;

    private int[] owners = new int[256];
    private int[] nexts = new int[256];
    private int[] previouses = new int[256];
    private int[] firsts = new int[16];
    private int[] lasts = new int[16];
    private int blockCount;

    public void clear() {
        blockCount = 0;
    }

    /** Makes room for a new id, in no block. */
    public void add(int item) {
        if (item == owners.length) {
            owners = Arrays.copyOf(owners, item * 2);
            nexts = Arrays.copyOf(nexts, item * 2);
            previouses = Arrays.copyOf(previouses, item * 2);
        }
        owners[item] = NONE;
    }

    public int block(int item) {
        return owners[item];
    }

    public int first(int block) {
        return block < blockCount ? firsts[block] : NONE;
    }

    public int last(int block) {
        return block < blockCount ? lasts[block] : NONE;
    }

    public int next(int item) {
        return nexts[item];
    }

    public int previous(int item) {
        return previouses[item];
    }

    /** Links an item in front of {@code before}, or at the block's end if that is {@link #NONE}. */
    public void insert(int item, int block, int before) {
        if (block >= blockCount) {
            addBlocksThrough(block);
        }
        owners[item] = block;
        join(block, before == NONE ? lasts[block] : previouses[before], item);
        join(block, item, before);
    }

    /** Unlinks an item. Its own links stay, so that a walk can step past it. */
    public void remove(int item) {
        join(owners[item], previouses[item], nexts[item]);
        owners[item] = NONE;
    }

    private void join(int block, int earlier, int later) {
        if (earlier == NONE) {
            firsts[block] = later;
        } else {
            nexts[earlier] = later;
        }
        if (later == NONE) {
            lasts[block] = earlier;
        } else {
            previouses[later] = earlier;
        }
    }

    private void addBlocksThrough(int block) {
        if (block >= firsts.length) {
            firsts = Arrays.copyOf(firsts, block * 2);
            lasts = Arrays.copyOf(lasts, block * 2);
        }
        for (; blockCount <= block; blockCount++) {
            firsts[blockCount] = NONE;
            lasts[blockCount] = NONE;
        }
    }
}
