package dev.inlay.internal.code;

import dev.inlay.internal.util.IntList;
import dev.inlay.internal.util.LongIntMap;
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

    private final List<IntList> successors = new ArrayList<>();
    private final List<IntList> predecessors = new ArrayList<>();
    private final List<IntList> weights = new ArrayList<>();
    private final LongIntMap successorIndex = new LongIntMap();
    private final LongIntMap predecessorIndex = new LongIntMap();
    private final IntList landingPads = new IntList();
    private final IntList addressLabels = new IntList();
    private int count;

    public void clear() {
        count = 0;
        successorIndex.clear();
        predecessorIndex.clear();
        landingPads.clear();
        addressLabels.clear();
    }

    public int count() {
        return count;
    }

    public int add() {
        if (count == successors.size()) {
            successors.add(new IntList());
            predecessors.add(new IntList());
            weights.add(new IntList());
        }
        successors.get(count).clear();
        predecessors.get(count).clear();
        weights.get(count).clear();
        landingPads.add(NONE);
        addressLabels.add(NONE);
        return count++;
    }

    /** Removes every edge and keeps the blocks. */
    public void clearEdges() {
        successorIndex.clear();
        predecessorIndex.clear();
        for (int block = 0; block < count; block++) {
            successors.get(block).clear();
            predecessors.get(block).clear();
            weights.get(block).clear();
        }
    }

    /** Adds an edge, or adds to the weight of the one that exists. */
    public void addEdge(int from, int to, int weight) {
        long edge = LongIntMap.pair(from, to);
        int index = successorIndex.get(edge, NONE);
        if (index != NONE) {
            weights.get(from).set(index, (int) Math.min(Integer.MAX_VALUE, (long) weight(from, index) + weight));
            return;
        }
        successorIndex.put(edge, successorCount(from));
        predecessorIndex.put(edge, predecessorCount(to));
        successors.get(from).add(to);
        weights.get(from).add(weight);
        predecessors.get(to).add(from);
    }

    /**
     * Puts a new block on an edge, in the same place among the successors and the predecessors, so that phis stay
     * right. The caller changes the jumps.
     */
    public int splitEdge(int from, int to) {
        int middle = add();
        long edge = LongIntMap.pair(from, to);
        int outgoing = successorIndex.get(edge, NONE);
        int incoming = predecessorIndex.get(edge, NONE);
        successorIndex.put(edge, NONE);
        predecessorIndex.put(edge, NONE);
        successors.get(from).set(outgoing, middle);
        predecessors.get(middle).add(from);
        successorIndex.put(LongIntMap.pair(from, middle), outgoing);
        predecessorIndex.put(LongIntMap.pair(from, middle), 0);
        successors.get(middle).add(to);
        weights.get(middle).add(DEFAULT_WEIGHT);
        predecessors.get(to).set(incoming, middle);
        successorIndex.put(LongIntMap.pair(middle, to), 0);
        predecessorIndex.put(LongIntMap.pair(middle, to), incoming);
        return middle;
    }

    /** Makes an edge lead to a block to which {@code from} has none yet. It reorders predecessors, so phis must be gone. */
    public void redirectEdge(int from, int oldTo, int newTo) {
        long edge = LongIntMap.pair(from, oldTo);
        int outgoing = successorIndex.get(edge, NONE);
        int incoming = predecessorIndex.get(edge, NONE);
        IntList others = predecessors.get(oldTo);
        others.set(incoming, others.last());
        predecessorIndex.put(LongIntMap.pair(others.removeLast(), oldTo), incoming);
        successorIndex.put(edge, NONE);
        predecessorIndex.put(edge, NONE);
        successors.get(from).set(outgoing, newTo);
        successorIndex.put(LongIntMap.pair(from, newTo), outgoing);
        predecessorIndex.put(LongIntMap.pair(from, newTo), predecessorCount(newTo));
        predecessors.get(newTo).add(from);
    }

    public int successorCount(int block) {
        return successors.get(block).size();
    }

    public int successor(int block, int index) {
        return successors.get(block).get(index);
    }

    public int weight(int block, int successorIndex) {
        return weights.get(block).get(successorIndex);
    }

    public int predecessorCount(int block) {
        return predecessors.get(block).size();
    }

    public int predecessor(int block, int index) {
        return predecessors.get(block).get(index);
    }

    /** The place of {@code from} among the predecessors of {@code to}, or {@link #NONE}. */
    public int predecessorIndex(int from, int to) {
        return predecessorIndex.get(LongIntMap.pair(from, to), NONE);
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
