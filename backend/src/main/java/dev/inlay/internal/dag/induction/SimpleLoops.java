package dev.inlay.internal.dag.induction;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.support.IntList;

/** Finds the loops that are entered from one block, repeat from one, and hold no loop and no call. */
final class SimpleLoops {
    private final Dag dag;
    private final Blocks blocks;
    private final Loops loops;

    private final IntList headers = new IntList();

    // By block. The members of a loop are chained from its header, in reverse postorder.
    private final IntList nextMembers = new IntList();
    private final IntList lastMembers = new IntList();

    SimpleLoops(Dag dag) {
        this.dag = dag;
        this.blocks = dag.function.blocks;
        this.loops = dag.function.loops;
    }

    /** Gives the headers of the function's simple loops. */
    IntList find() {
        nextMembers.reset(blocks.count(), NONE);
        lastMembers.reset(blocks.count(), NONE);
        IntList order = loops.order();
        for (int index = 0; index < order.size(); index++) {
            visit(order.get(index));
        }
        headers.clear();
        for (int index = 0; index < order.size(); index++) {
            if (lastMembers.get(order.get(index)) != NONE) {
                headers.add(order.get(index));
            }
        }
        return headers;
    }

    /** The member of a loop that follows {@code block}, or none. The header is the first. */
    int nextMember(int block) {
        return nextMembers.get(block);
    }

    int entry(int header) {
        return blocks.predecessor(header, 1 - latchIndex(header));
    }

    int latch(int header) {
        return blocks.predecessor(header, latchIndex(header));
    }

    /** What a phi of a header holds in the first round. */
    int firstValue(int phi) {
        return dag.operand(phi, 1 - latchIndex(dag.block(phi)));
    }

    /** What a phi of a header will hold in the next round. */
    int nextValue(int phi) {
        return dag.operand(phi, latchIndex(dag.block(phi)));
    }

    boolean holds(int header, int node) {
        return dag.block(node) != NONE && loops.loopOf(dag.block(node)) == header;
    }

    int exitCount(int header) {
        int count = 0;
        for (int block = header; block != NONE; block = nextMember(block)) {
            for (int index = 0; index < blocks.successorCount(block); index++) {
                count += loops.loopOf(blocks.successor(block, index)) == header ? 0 : 1;
            }
        }
        return count;
    }

    private int latchIndex(int header) {
        return loops.loopOf(blocks.predecessor(header, 0)) == header ? 0 : 1;
    }

    /** Appends a block to its loop's chain. A loop without a last member has been given up. */
    private void visit(int block) {
        int header = loops.loopOf(block);
        if (header == block) {
            if (loops.parent(header) != NONE) {
                lastMembers.set(loops.parent(header), NONE);
            }
            boolean simple = blocks.predecessorCount(header) == 2
                    && loops.loopOf(latch(header)) == header
                    && loops.loopOf(entry(header)) == loops.parent(header)
                    && loops.place(entry(header)) != NONE;
            lastMembers.set(header, simple && !hasSite(block) ? block : NONE);
        } else if (header != NONE && lastMembers.get(header) != NONE) {
            nextMembers.set(lastMembers.get(header), block);
            lastMembers.set(header, hasSite(block) ? NONE : block);
        }
    }

    private boolean hasSite(int block) {
        for (int node = dag.first(block); node != NONE; node = dag.next(node)) {
            if (dag.site(node) != null) {
                return true;
            }
        }
        return false;
    }
}
