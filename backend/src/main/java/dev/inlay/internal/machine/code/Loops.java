package dev.inlay.internal.machine.code;

import static dev.inlay.internal.machine.code.Blocks.ENTRY;
import static dev.inlay.internal.machine.code.Blocks.NONE;

import dev.inlay.internal.support.Dominators;
import dev.inlay.internal.support.IntList;

/**
 * The blocks' reverse postorder, and their natural loops. A loop is named by its header. A cycle with several
 * entries is not a loop here, which costs code quality only.
 */
public final class Loops implements Dominators.Graph {
    private final Blocks blocks;

    private final IntList preorder = new IntList();
    private final IntList treeParents = new IntList();
    private final IntList entered = new IntList();
    private final IntList lastDescendant = new IntList();
    private final IntList order = new IntList();
    private final IntList places = new IntList();
    private final IntList innermost = new IntList();
    private final IntList parents = new IntList();
    private final IntList depths = new IntList();
    private final IntList merged = new IntList();
    private final IntList seenBy = new IntList();
    private final IntList stack = new IntList();
    private final IntList body = new IntList();
    private long budget;

    public Loops(Blocks blocks) {
        this.blocks = blocks;
    }

    /** Analyses the graph as it is now. */
    public void compute() {
        int count = blocks.count();
        search(count);
        innermost.reset(count, NONE);
        parents.reset(count, NONE);
        depths.reset(count, 0);
        merged.reset(count, NONE);
        seenBy.reset(count, NONE);
        budget = 64L * count + 10_000;
        for (int index = preorder.size() - 1; index >= 0 && budget > 0; index--) {
            findLoop(preorder.get(index));
        }
        for (int index = 0; index < order.size(); index++) {
            int block = order.get(index);
            int around = isHeader(block) ? parent(block) : loopOf(block);
            depths.set(block, (around == NONE ? 0 : depth(around)) + (isHeader(block) ? 1 : 0));
        }
    }

    /** The reachable blocks in reverse postorder. */
    public IntList order() {
        return order;
    }

    /** A block's place in {@link #order}, or {@link Blocks#NONE} if it is unreachable. */
    public int place(int block) {
        return places.get(block);
    }

    /** The innermost loop that holds a block, or {@link Blocks#NONE}. */
    public int loopOf(int block) {
        return innermost.get(block);
    }

    public boolean isHeader(int block) {
        return loopOf(block) == block;
    }

    /** The loop around a loop, or {@link Blocks#NONE}. */
    public int parent(int loop) {
        return parents.get(loop);
    }

    /** How many loops hold a block. */
    public int depth(int block) {
        return depths.get(block);
    }

    /** Whether a loop holds a block, in time proportional to the difference of their depths. */
    public boolean contains(int loop, int block) {
        int around = loopOf(block);
        while (around != NONE && depth(around) > depth(loop)) {
            around = parent(around);
        }
        return around == loop;
    }

    /** Fills a dominator tree for the graph as it was analysed. */
    public void findDominators(Dominators tree) {
        tree.compute(this, preorder, treeParents);
    }

    @Override
    public int blockCount() {
        return places.size();
    }

    @Override
    public int predecessorCount(int block) {
        return blocks.predecessorCount(block);
    }

    @Override
    public int predecessor(int block, int index) {
        return blocks.predecessor(block, index);
    }

    @Override
    public boolean isReachable(int block) {
        return place(block) != NONE;
    }

    @Override
    public int reachableCount() {
        return order.size();
    }

    @Override
    public int reversePostorder(int index) {
        return order.get(index);
    }

    private void search(int count) {
        preorder.clear();
        order.clear();
        treeParents.reset(count, NONE);
        entered.reset(count, NONE);
        lastDescendant.reset(count, NONE);
        places.reset(count, NONE);
        body.clear();
        enter(ENTRY);
        while (!stack.isEmpty()) {
            int remaining = stack.removeLast();
            int block = stack.last();
            if (remaining == 0) {
                stack.removeLast();
                lastDescendant.set(block, preorder.size() - 1);
                body.add(block);
                continue;
            }
            stack.add(remaining - 1);
            int successor = blocks.successor(block, remaining - 1);
            if (entered.get(successor) == NONE) {
                treeParents.set(successor, block);
                enter(successor);
            }
        }
        while (!body.isEmpty()) {
            places.set(body.last(), order.size());
            order.add(body.removeLast());
        }
    }

    private void enter(int block) {
        entered.set(block, preorder.size());
        preorder.add(block);
        stack.add(block);
        stack.add(blocks.successorCount(block));
    }

    /** Walks back from the header's back edges. Inner loops, found before, count as their headers. */
    private void findLoop(int header) {
        body.clear();
        boolean hasBackEdge = false;
        for (int index = 0; index < blocks.predecessorCount(header); index++) {
            int latch = blocks.predecessor(header, index);
            if (descends(latch, header)) {
                hasBackEdge = true;
                include(latch, header);
            }
        }
        if (!hasBackEdge || !closeBody(header)) {
            return;
        }
        innermost.set(header, header);
        for (int index = 0; index < body.size(); index++) {
            int member = body.get(index);
            (isHeader(member) ? parents : innermost).set(member, header);
            merged.set(member, header);
        }
    }

    /** Adds whatever leads to the body, and tells whether the header is the only way in. */
    private boolean closeBody(int header) {
        for (int next = 0; next < body.size(); next++) {
            int member = body.get(next);
            for (int index = 0; index < blocks.predecessorCount(member); index++) {
                int predecessor = blocks.predecessor(member, index);
                if (descends(predecessor, header)) {
                    include(predecessor, header);
                } else if (entered.get(predecessor) != NONE) {
                    budget -= body.size();
                    return false;
                }
            }
        }
        return true;
    }

    private void include(int block, int header) {
        int outermost = block;
        while (merged.get(outermost) != NONE) {
            int outer = merged.get(outermost);
            if (merged.get(outer) != NONE) {
                merged.set(outermost, merged.get(outer));
            }
            outermost = outer;
        }
        if (outermost != header && seenBy.get(outermost) != header) {
            seenBy.set(outermost, header);
            body.add(outermost);
        }
    }

    private boolean descends(int block, int ancestor) {
        return entered.get(block) >= entered.get(ancestor) && entered.get(block) <= lastDescendant.get(ancestor);
    }
}
