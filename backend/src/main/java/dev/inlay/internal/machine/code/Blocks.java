package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * The flow graph, shared by the DAG and the machine code. Two blocks have at most one edge in each direction, and
 * the entry has no predecessor. An edge that an indirect jump or an exception takes cannot be split, so lowering
 * gives its destination no other predecessor.
 */
public final class Blocks {
    public static final int NONE = -1;
    public static final int ENTRY = 0;

    /** The weight of an edge about which nothing is known. Weights are relative within a block. */
    public static final int DEFAULT_WEIGHT = 1 << 10;

    /** The weight of an edge that is almost never taken. */
    public static final int COLD_WEIGHT = 1;

    private final Adjacency successors = new Adjacency();
    private final Adjacency predecessors = new Adjacency();
    private final List<IntList> weights = new ArrayList<>();
    private final IntList landingPads = new IntList();
    private final IntList addressLabels = new IntList();
    private int count;

    public void clear() {
        count = 0;
        successors.clear();
        predecessors.clear();
        landingPads.clear();
        addressLabels.clear();
    }

    public int count() {
        return count;
    }

    public int add() {
        if (count == weights.size()) {
            weights.add(new IntList());
        }
        successors.empty(count);
        predecessors.empty(count);
        weights.get(count).clear();
        landingPads.add(NONE);
        addressLabels.add(NONE);
        return count++;
    }

    /** Removes every edge and keeps the blocks. */
    public void clearEdges() {
        successors.clear();
        predecessors.clear();
        for (int block = 0; block < count; block++) {
            successors.empty(block);
            predecessors.empty(block);
            weights.get(block).clear();
        }
    }

    /** Adds an edge, or adds to the weight of the one that exists. */
    public void addEdge(int from, int to, int weight) {
        int index = successors.placeOf(from, to);
        if (index != NONE) {
            weights.get(from).set(index, (int) Math.min(Integer.MAX_VALUE, (long) weight(from, index) + weight));
            return;
        }
        successors.add(from, to);
        weights.get(from).add(weight);
        predecessors.add(to, from);
    }

    /**
     * Puts a new block on an edge, in the same place among the successors and the predecessors, so that phis stay
     * right. The caller changes the jumps.
     */
    public int splitEdge(int from, int to) {
        int middle = add();
        successors.replace(from, to, middle);
        predecessors.add(middle, from);
        successors.add(middle, to);
        weights.get(middle).add(DEFAULT_WEIGHT);
        predecessors.replace(to, from, middle);
        return middle;
    }

    /** Makes an edge lead to a block to which {@code from} has none yet. It reorders predecessors, so phis must be gone. */
    public void redirectEdge(int from, int oldTo, int newTo) {
        predecessors.remove(oldTo, from);
        successors.replace(from, oldTo, newTo);
        predecessors.add(newTo, from);
    }

    public int successorCount(int block) {
        return successors.count(block);
    }

    public int successor(int block, int index) {
        return successors.get(block, index);
    }

    public int weight(int block, int successorIndex) {
        return weights.get(block).get(successorIndex);
    }

    public int predecessorCount(int block) {
        return predecessors.count(block);
    }

    public int predecessor(int block, int index) {
        return predecessors.get(block, index);
    }

    /** The place of {@code from} among the predecessors of {@code to}, or {@link #NONE}. */
    public int predecessorIndex(int from, int to) {
        return predecessors.placeOf(to, from);
    }

    /** Marks a block as entered by the unwinder alone, with the index of its clauses in the exception table. */
    public void setLandingPad(int block, int clauses) {
        landingPads.set(block, clauses);
    }

    public boolean isLandingPad(int block) {
        return landingPads.get(block) != NONE;
    }

    public int clauses(int landingPad) {
        return landingPads.get(landingPad);
    }

    /** Marks a block as the one that a {@code blockaddress} with this id names. */
    public void setAddressLabel(int block, int label) {
        addressLabels.set(block, label);
    }

    /** The id of the block's {@code blockaddress}, or {@link #NONE}. */
    public int addressLabel(int block) {
        return addressLabels.get(block);
    }
}
