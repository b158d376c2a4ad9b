package dev.inlay.internal.dag.lower.vector;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Finds the vectors of which only the sum of the lanes matters: they reach nothing but reductions by addition, through
 * additions and phis. Such a vector may hold its terms in any lanes.
 */
final class LaneSums {
    /** The values of which some instruction sees a lane by itself. */
    private final BitSet seen = new BitSet();

    private final IntList pending = new IntList();
    private boolean surveyed;

    void begin() {
        surveyed = false;
    }

    boolean isOnlySummed(Body body, int value) {
        if (!surveyed) {
            survey(body);
            surveyed = true;
        }
        return !seen.get(value);
    }

    private void survey(Body body) {
        seen.clear();
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                boolean reduces = body.opcode(at).isCall() && body.intrinsic(at) == Intrinsic.VECTOR_REDUCE_ADD;
                if (!reduces && !passesSum(body, at)) {
                    seeOperands(body, at);
                }
            }
        }
        while (!pending.isEmpty()) {
            seeOperands(body, pending.removeLast());
        }
    }

    private void seeOperands(Body body, int instruction) {
        for (int index = 0; index < body.operandCount(instruction); index++) {
            int operand = body.operand(instruction, index);
            if (!body.isConstant(operand) && !seen.get(operand)) {
                seen.set(operand);
                if (passesSum(body, operand)) {
                    pending.add(operand);
                }
            }
        }
    }

    private static boolean passesSum(Body body, int instruction) {
        return body.opcode(instruction) == Opcode.ADD || body.opcode(instruction) == Opcode.PHI;
    }
}
