package dev.inlay.internal.mir.layout;

import static dev.inlay.internal.machine.code.Blocks.ENTRY;
import static dev.inlay.internal.machine.code.Blocks.NONE;

import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Orders the blocks so that likely edges fall through. A block waits for its predecessors unless one of them leads to
 * it nearly always, a loop is finished before it is left, and cold blocks come last.
 *
 * <pre>
 * a: branch rare, else b        a: branch rare
 * rare: ...; jump b        ->   b: return
 * b: return                     rare: ...; jump b
 * </pre>
 */
final class BlockPlacement {
    /** An edge is cold if a sibling is this many times as likely. */
    private static final int COLD_RATIO = 200;

    /** A block need not wait once one edge brings this share of its frequency. */
    private static final double DOMINANT_SHARE = 0.75;

    private final IntList nexts = new IntList();
    private final IntList previouses = new IntList();
    private final IntList waitingFor = new IntList();
    private final IntList nextReady = new IntList();
    private final IntList rotationPoints = new IntList();

    /** The top of each loop's stack of blocks that wait for nothing. Outside all loops the entry's stack serves. */
    private final IntList ready = new IntList();

    private final BitSet warm = new BitSet();
    private final BitSet placed = new BitSet();

    private final Blocks blocks;
    private final Loops loops;
    private final BlockFrequencies frequencies;
    private int tail;

    BlockPlacement(MachineCode code) {
        blocks = code.function.blocks;
        loops = code.function.loops;
        frequencies = new BlockFrequencies(code);
    }

    void run(Terminators terminators, IntList order) {
        frequencies.compute();
        int count = blocks.count();
        nexts.reset(count, NONE);
        previouses.reset(count, NONE);
        nextReady.reset(count, NONE);
        ready.reset(count, NONE);
        rotationPoints.reset(count, NONE);
        placed.clear();
        tail = NONE;
        findWarmBlocks();
        placeWarmBlocks(terminators);
        for (int index = 0; index < loops.order().size(); index++) {
            if (!placed.get(loops.order().get(index))) {
                append(loops.order().get(index));
            }
        }
        for (int block = ENTRY; block != NONE; block = nexts.get(block)) {
            order.add(block);
        }
    }

    boolean isWarm(int block) {
        return warm.get(block);
    }

    /** Whether a block has two successors, of which this one is the more likely. */
    boolean prefers(int block, int successor) {
        return blocks.successorCount(block) == 2
                && frequencies.probability(block, blocks.successor(block, 0) == successor ? 0 : 1) > 0.5;
    }

    private void findWarmBlocks() {
        waitingFor.reset(blocks.count(), 0);
        warm.clear();
        warm.set(ENTRY);
        for (int place = 0; place < loops.order().size(); place++) {
            int block = loops.order().get(place);
            if (!warm.get(block)) {
                continue;
            }
            float likeliest = 0;
            for (int index = 0; index < blocks.successorCount(block); index++) {
                likeliest = Math.max(likeliest, frequencies.probability(block, index));
            }
            for (int index = 0; index < blocks.successorCount(block); index++) {
                int successor = blocks.successor(block, index);
                if (isForward(block, successor)) {
                    waitingFor.set(successor, waitingFor.get(successor) + 1);
                    if (!isColdEdge(block, index, likeliest)) {
                        warm.set(successor);
                    }
                }
            }
        }
    }

    private boolean isColdEdge(int block, int index, float likeliest) {
        int successor = blocks.successor(block, index);
        if (blocks.isLandingPad(successor)) {
            return true;
        }
        // The way out of a long loop is unlikely each time, and yet it is taken in the end.
        boolean leavesLoop = loops.depth(successor) < loops.depth(block);
        return frequencies.probability(block, index) * COLD_RATIO < likeliest
                && (!leavesLoop || frequencies.of(successor) * 8 < frequencies.of(ENTRY));
    }

    private void placeWarmBlocks(Terminators terminators) {
        int loop = NONE;
        for (int block = ENTRY; block != NONE; ) {
            place(block);
            loop = loops.isHeader(block) ? block : loop;
            block = chooseNext(loop);
            while (block == NONE && loop != NONE) {
                rotate(loop, terminators);
                loop = loops.parent(loop);
                block = chooseNext(loop);
            }
        }
    }

    private void place(int block) {
        noteRotationPoint(block);
        append(block);
        for (int index = blocks.successorCount(block) - 1; index >= 0; index--) {
            int successor = blocks.successor(block, index);
            if (isForward(block, successor)) {
                waitingFor.set(successor, waitingFor.get(successor) - 1);
                if (waitingFor.get(successor) == 0 && warm.get(successor)) {
                    int stack = Math.max(ENTRY, loopAround(successor));
                    nextReady.set(successor, ready.get(stack));
                    ready.set(stack, successor);
                }
            }
        }
    }

    private void append(int block) {
        placed.set(block);
        link(tail, block);
        tail = block;
    }

    /** The block of the loop that should follow the tail, or {@link Blocks#NONE} if none is left. */
    private int chooseNext(int loop) {
        int best = NONE;
        float bestWeight = -1;
        for (int index = 0; index < blocks.successorCount(tail); index++) {
            int successor = blocks.successor(tail, index);
            float weight = frequencies.edge(tail, index);
            if (placed.get(successor) || !warm.get(successor) || loopAround(successor) != loop) {
                continue;
            }
            boolean dominant = weight > DOMINANT_SHARE * frequencies.of(successor);
            if ((dominant || waitingFor.get(successor) == 0)
                    && (weight > bestWeight || (weight == bestWeight && successor < best))) {
                best = successor;
                bestWeight = weight;
            }
        }
        int stack = Math.max(ENTRY, loop);
        while (best == NONE && ready.get(stack) != NONE) {
            int block = ready.get(stack);
            ready.set(stack, nextReady.get(block));
            best = placed.get(block) ? NONE : block;
        }
        return best;
    }

    /** Remembers the hottest block of each loop that either leaves it or falls through to the rest of it. */
    private void noteRotationPoint(int next) {
        int loop = tail == NONE ? NONE : loops.loopOf(tail);
        if (loop == NONE || loopAround(next) != loop || blocks.successorCount(tail) != 2) {
            return;
        }
        int first = blocks.successor(tail, 0);
        int second = blocks.successor(tail, 1);
        int other = first == next ? second : first;
        int known = rotationPoints.get(loop);
        if ((first == next || second == next)
                && warm.get(other)
                && !loops.contains(loop, other)
                && (known == NONE || frequencies.of(tail) > frequencies.of(known))) {
            rotationPoints.set(loop, tail);
        }
    }

    /** If the loop ends in a jump to its header, turns it so that it ends in a test and each pass saves that jump. */
    private void rotate(int header, Terminators terminators) {
        int bottom = rotationPoints.get(header);
        if (bottom == NONE
                || bottom == tail
                || terminators.soleTarget(tail) != header
                || frequencies.of(tail) * 2 < frequencies.of(bottom)) {
            return;
        }
        link(previouses.get(header), nexts.get(bottom));
        link(tail, header);
        nexts.set(bottom, NONE);
        tail = bottom;
    }

    private void link(int earlier, int later) {
        if (earlier != NONE) {
            nexts.set(earlier, later);
        }
        previouses.set(later, earlier);
    }

    /** The loop among whose blocks this one is placed; a header stands for its whole loop. */
    private int loopAround(int block) {
        return loops.isHeader(block) ? loops.parent(block) : loops.loopOf(block);
    }

    private boolean isForward(int from, int to) {
        return loops.place(to) > loops.place(from);
    }
}
