package dev.inlay.internal.dag.stackify;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.BitSet;

/** Where each float of the stack is still needed. A phi reads its input at the end of the predecessor. */
final class StackLiveness {
    private final Dag dag;
    private final Blocks blocks;

    /** Sets of pairs of a block and a float. */
    private final LongIntMap liveIn = new LongIntMap();

    private final LongIntMap liveOut = new LongIntMap();

    /** For each block and float, the last node there that reads it. */
    private final LongIntMap lastUses = new LongIntMap();

    private final BitSet used = new BitSet();
    private final IntList pending = new IntList();

    StackLiveness(Dag dag) {
        this.dag = dag;
        this.blocks = dag.function.blocks;
        IntList order = dag.function.loops.order();
        for (int place = 0; place < order.size(); place++) {
            for (int node = dag.first(order.get(place)); node != NONE; node = dag.next(node)) {
                noteUses(node, order.get(place));
            }
        }
    }

    static boolean isPhi(Dag dag, int node) {
        return dag.op(node) == Op.PHI && dag.payload(node) == StackOperation.PHI;
    }

    boolean isUsed(int value) {
        return used.get(value);
    }

    boolean isLiveIn(int value, int block) {
        return liveIn.get(LongIntMap.pair(block, value), 0) != 0;
    }

    /** Whether nothing reads a float after one of its users. */
    boolean diesAt(int value, int user) {
        long key = LongIntMap.pair(dag.block(user), value);
        return lastUses.get(key, NONE) == user && liveOut.get(key, 0) == 0;
    }

    private void noteUses(int node, int block) {
        if (isPhi(dag, node)) {
            for (int index = 0; index < dag.operandCount(node); index++) {
                int predecessor = blocks.predecessor(block, index);
                if (dag.function.loops.isReachable(predecessor)) {
                    liveOut.put(LongIntMap.pair(predecessor, dag.operand(node, index)), 1);
                    reach(dag.operand(node, index), predecessor);
                }
            }
        } else if (dag.op(node) == Op.STACKED) {
            for (int index = 0; index < StackOperation.of(dag, node).inputs; index++) {
                lastUses.put(LongIntMap.pair(block, dag.operand(node, index)), node);
                reach(dag.operand(node, index), block);
            }
        }
    }

    /** Makes a float live on every path from its definition to a block. */
    private void reach(int value, int user) {
        used.set(value);
        pending.add(user);
        while (!pending.isEmpty()) {
            int block = pending.removeLast();
            if (block != dag.block(value) && !isLiveIn(value, block)) {
                liveIn.put(LongIntMap.pair(block, value), 1);
                for (int index = 0; index < blocks.predecessorCount(block); index++) {
                    liveOut.put(LongIntMap.pair(blocks.predecessor(block, index), value), 1);
                    pending.add(blocks.predecessor(block, index));
                }
            }
        }
    }
}
