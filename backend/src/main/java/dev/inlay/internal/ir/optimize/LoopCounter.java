package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.rewrite.Ranges;
import org.jspecify.annotations.Nullable;

/**
 * A phi of a loop's header to which each round adds a constant.
 *
 * @param first what it starts as
 * @param next the sum that it becomes
 */
record LoopCounter(int phi, int first, int next, long step) {
    /** Null unless a value is such a phi, in a loop with one entry and one back edge. */
    static @Nullable LoopCounter of(Workspace work, int header, int phi) {
        Body body = work.body;
        if (body.opcode(phi) != Opcode.PHI || body.block(phi) != header || body.operandCount(phi) != 2) {
            return null;
        }
        int back = work.loops.contains(header, body.target(phi, 0)) ? 0 : 1;
        int next = body.operand(phi, back);
        boolean steps = body.opcode(next) == Opcode.ADD
                && body.operand(next, 0) == phi
                && body.isInt(body.operand(next, 1))
                && Ranges.covers(body.type(phi));
        return steps
                ? new LoopCounter(phi, body.operand(phi, 1 - back), next, body.intValue(body.operand(next, 1)))
                : null;
    }
}
