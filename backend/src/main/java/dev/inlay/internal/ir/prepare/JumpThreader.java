package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;

/**
 * Sends edges straight to where they must lead. Front ends write {@code while (a && b)} as a phi of booleans and a branch
 * on it; the edge that brings the constant can skip both.
 *
 * <pre>
 * a: br %join                            a: br %exit
 * join: %c = phi [false, %a], ...   ->
 *       br %c, %body, %exit
 * </pre>
 */
final class JumpThreader {
    private final Body body;
    private final Cfg cfg;
    private final IntList useCounts = new IntList();

    JumpThreader(Body body, Cfg cfg) {
        this.body = body;
        this.cfg = cfg;
    }

    /** Says whether an edge changed. */
    boolean run() {
        useCounts.clear();
        boolean changed = false;
        for (int index = cfg.reachableCount() - 1; index > 0; index--) {
            int block = cfg.reversePostorder(index);
            int phi = body.first(block);
            int branch = body.terminator(block);
            if (body.opcode(branch) == Opcode.COND_BR
                    && body.operand(branch, 0) == phi
                    && body.opcode(phi) == Opcode.PHI
                    && body.next(phi) == branch
                    && !isLoopHeader(block)
                    && useCount(phi) == 1) {
                if (thread(block, phi, branch)) {
                    body.records.skip(body, block, body.target(branch, 0));
                    body.records.skip(body, block, body.target(branch, 1));
                    changed = true;
                }
            }
        }
        return changed;
    }

    /** Bypassing a header would give its loop a second entry. */
    private boolean isLoopHeader(int block) {
        for (int index = 0; index < cfg.predecessorCount(block); index++) {
            if (cfg.orderOf(cfg.predecessor(block, index)) >= cfg.orderOf(block)) {
                return true;
            }
        }
        return false;
    }

    private int useCount(int value) {
        if (useCounts.isEmpty()) {
            body.countUses(useCounts);
        }
        return useCounts.get(value);
    }

    private boolean thread(int block, int phi, int branch) {
        boolean changed = false;
        for (int index = 0; index < body.operandCount(phi); index++) {
            int value = body.operand(phi, index);
            int jump = body.terminator(body.target(phi, index));
            if (!body.isInt(value) || (body.opcode(jump) != Opcode.BR && body.opcode(jump) != Opcode.COND_BR)) {
                continue;
            }
            int destination = InstructionFolder.destination(body, branch, body.intValue(value));
            for (int target = 0; target < body.targetCount(jump); target++) {
                if (body.target(jump, target) == block && !body.hasPhis(destination)) {
                    body.setTarget(jump, target, destination);
                    changed = true;
                }
            }
        }
        return changed;
    }
}
