package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import java.util.Arrays;

/**
 * Estimates how often each block runs for one run of the entry. Where the edges' weights say nothing, loops are
 * taken to repeat, and paths that unwind or end in {@code unreachable} to be rare.
 */
public final class BlockFrequencies {
    /** Each level of nesting costs a pass, so deeper loops count as running once. */
    private static final int MAX_DEPTH = 8;

    private static final float MAX_TRIPS = 1024;
    private static final float LEAST = 1e-9f;
    private static final float EXIT_ODDS = 1f / 24;
    private static final float COLD_ODDS = 1f / 4096;

    private final MachineCode code;
    private final Blocks blocks;
    private final Loops loops;
    private final IntList firstEdges = new IntList();
    private float[] probabilities = new float[64];
    private float[] frequencies = new float[0];
    private float[] repeats = new float[0];
    private boolean[] cold = new boolean[0];

    public BlockFrequencies(MachineCode code) {
        this.code = code;
        this.blocks = code.function.blocks;
        this.loops = code.function.loops;
    }

    /** Analyses the code as it is now. The function's loops must be current. */
    public void compute() {
        int count = blocks.count();
        if (count > frequencies.length) {
            frequencies = new float[count * 2];
            repeats = new float[count * 2];
            cold = new boolean[count * 2];
        }
        Arrays.fill(repeats, 0, count, 0);
        Arrays.fill(cold, 0, count, false);
        firstEdges.reset(count, 0);
        int edges = 0;
        int deepest = 0;
        IntList order = loops.order();
        for (int place = order.size() - 1; place >= 0; place--) {
            int block = order.get(place);
            firstEdges.set(block, edges);
            edges += blocks.successorCount(block);
            if (edges > probabilities.length) {
                probabilities = Arrays.copyOf(probabilities, edges * 2);
            }
            weighEdges(block);
            deepest = Math.max(deepest, loops.depth(block));
        }
        for (int depth = Math.min(deepest, MAX_DEPTH); depth >= 0; depth--) {
            propagate(depth);
        }
    }

    /** How often a block runs: 1 for the entry, 0 if it is unreachable. */
    public float of(int block) {
        return frequencies[block];
    }

    /** The share of a reachable block's runs that go on to one of its successors. */
    public float probability(int block, int successorIndex) {
        return probabilities[firstEdges.get(block) + successorIndex];
    }

    public float edge(int block, int successorIndex) {
        return of(block) * probability(block, successorIndex);
    }

    /** Whether a block handles an exception, or leads only to {@code unreachable} or to blocks that do either. */
    public boolean isCold(int block) {
        return cold[block];
    }

    private void weighEdges(int block) {
        int count = blocks.successorCount(block);
        int first = firstEdges.get(block);
        boolean guessed = true;
        boolean doomed = count > 0 || code.opcode(code.last(block)) == Pseudo.UNREACHABLE;
        for (int index = 0; index < count; index++) {
            int weight = blocks.weight(block, index);
            guessed &= weight % Blocks.DEFAULT_WEIGHT == 0 || blocks.isLandingPad(blocks.successor(block, index));
            doomed &= cold[blocks.successor(block, index)];
        }
        cold[block] = doomed || blocks.isLandingPad(block);
        float total = 0;
        for (int index = 0; index < count; index++) {
            float weight = Math.max(1, blocks.weight(block, index));
            probabilities[first + index] = guessed ? weight * odds(block, blocks.successor(block, index)) : weight;
            total += probabilities[first + index];
        }
        for (int index = 0; index < count; index++) {
            probabilities[first + index] /= total;
        }
    }

    private float odds(int block, int successor) {
        if (cold[successor]) {
            return COLD_ODDS;
        }
        int loop = loops.loopOf(block);
        return loop != Blocks.NONE && loops.depth(block) <= MAX_DEPTH && !loops.contains(loop, successor)
                ? EXIT_ODDS
                : 1;
    }

    /** Sends one run through each loop of a depth, to learn how much of it returns; depth 0 is the function. */
    private void propagate(int depth) {
        Arrays.fill(frequencies, 0, blocks.count(), 0);
        frequencies[Blocks.ENTRY] = 1;
        IntList order = loops.order();
        for (int place = 0; place < order.size(); place++) {
            int block = order.get(place);
            if (loops.depth(block) < depth) {
                continue;
            }
            if (loops.isHeader(block)) {
                float trips = 1 / Math.max(1 - repeats[block], 1 / MAX_TRIPS);
                frequencies[block] = loops.depth(block) == depth ? 1 : frequencies[block] * trips;
            }
            frequencies[block] = Math.max(frequencies[block], LEAST);
            distribute(block, depth);
        }
    }

    private void distribute(int block, int depth) {
        float followed = 0;
        for (int index = 0; index < blocks.successorCount(block); index++) {
            int successor = blocks.successor(block, index);
            if (isForward(block, successor) || (loops.isHeader(successor) && loops.depth(successor) <= MAX_DEPTH)) {
                followed += probability(block, index);
            }
        }
        for (int index = 0; followed > 0 && index < blocks.successorCount(block); index++) {
            int successor = blocks.successor(block, index);
            float flow = edge(block, index) / followed;
            if (isForward(block, successor)) {
                frequencies[successor] += flow;
            } else if (loops.isHeader(successor) && loops.depth(successor) == depth) {
                repeats[successor] += flow;
            }
        }
    }

    private boolean isForward(int block, int successor) {
        return loops.place(successor) > loops.place(block);
    }
}
