package dev.inlay.internal.ir;

import dev.inlay.internal.support.Dominators;
import dev.inlay.internal.support.IntList;

/**
 * The predecessors, reverse postorder and dominators of a {@link Body}, as of the last {@link #compute}. Dominators are
 * found when first asked for. One instance serves many functions.
 */
public final class Cfg implements Dominators.Graph {
    private static final int NONE = Body.NONE;

    private final IntList predecessorStarts = new IntList();
    private final IntList predecessors = new IntList();
    private final IntList postorder = new IntList();
    private final IntList postorderIndex = new IntList();
    private final IntList preorder = new IntList();
    private final IntList treeParents = new IntList();
    private final IntList stack = new IntList();
    private final IntList cursors = new IntList();
    private final Dominators dominators = new Dominators();
    private boolean dominatorsKnown;

    public void compute(Body body) {
        findPredecessors(body);
        search(body);
        dominatorsKnown = false;
    }

    @Override
    public int blockCount() {
        return postorderIndex.size();
    }

    /** The number of edges into a block, from reachable blocks or not. A predecessor repeats for each of its edges. */
    @Override
    public int predecessorCount(int block) {
        return predecessorStarts.get(block + 1) - predecessorStarts.get(block);
    }

    @Override
    public int predecessor(int block, int index) {
        return predecessors.get(predecessorStarts.get(block) + index);
    }

    @Override
    public boolean isReachable(int block) {
        return postorderIndex.get(block) != NONE;
    }

    @Override
    public int reachableCount() {
        return postorder.size();
    }

    /** The reachable block at {@code index} of the reverse postorder. */
    @Override
    public int reversePostorder(int index) {
        return postorder.get(postorder.size() - 1 - index);
    }

    /** The index of a reachable block in the reverse postorder. */
    public int orderOf(int block) {
        return postorder.size() - 1 - postorderIndex.get(block);
    }

    /** The immediate dominator, or {@link Body#NONE} for the entry and for unreachable blocks. */
    public int immediateDominator(int block) {
        return dominators().immediate(block);
    }

    /** Whether every path to {@code block} passes {@code dominator}, in constant time. A block dominates itself. */
    public boolean dominates(int dominator, int block) {
        return !isReachable(block) || (isReachable(dominator) && dominators().dominates(dominator, block));
    }

    /** The depth of a reachable block in the dominator tree; 0 for the entry. */
    public int dominatorDepth(int block) {
        return dominators().depth(block);
    }

    /** The reachable block at {@code index} of a preorder of the dominator tree. */
    public int dominatorPreorder(int index) {
        return dominators().blockAt(index);
    }

    Dominators dominators() {
        if (!dominatorsKnown) {
            dominators.compute(this, preorder, treeParents);
            dominatorsKnown = true;
        }
        return dominators;
    }

    private void findPredecessors(Body body) {
        int blocks = body.blockCount();
        predecessorStarts.reset(blocks + 1, 0);
        for (int block = 0; block < blocks; block++) {
            for (int index = body.successorCount(block) - 1; index >= 0; index--) {
                int successor = body.successor(block, index);
                predecessorStarts.set(successor, predecessorStarts.get(successor) + 1);
            }
        }
        for (int block = 1; block <= blocks; block++) {
            predecessorStarts.set(block, predecessorStarts.get(block) + predecessorStarts.get(block - 1));
        }
        predecessors.reset(predecessorStarts.last(), 0);
        for (int block = blocks - 1; block >= 0; block--) {
            for (int index = body.successorCount(block) - 1; index >= 0; index--) {
                int successor = body.successor(block, index);
                int slot = predecessorStarts.get(successor) - 1;
                predecessorStarts.set(successor, slot);
                predecessors.set(slot, block);
            }
        }
    }

    /** Visits later successors first, so that the reverse postorder stays close to source order. */
    private void search(Body body) {
        postorder.clear();
        preorder.clear();
        postorderIndex.reset(body.blockCount(), NONE);
        treeParents.reset(body.blockCount(), NONE);
        cursors.reset(body.blockCount(), NONE);
        enter(body, Body.ENTRY);
        while (!stack.isEmpty()) {
            int block = stack.last();
            int remaining = cursors.get(block);
            if (remaining == 0) {
                postorderIndex.set(block, postorder.size());
                postorder.add(stack.removeLast());
                continue;
            }
            cursors.set(block, remaining - 1);
            int successor = body.successor(block, remaining - 1);
            if (cursors.get(successor) == NONE) {
                treeParents.set(successor, block);
                enter(body, successor);
            }
        }
    }

    private void enter(Body body, int block) {
        cursors.set(block, body.successorCount(block));
        preorder.add(block);
        stack.add(block);
    }
}
