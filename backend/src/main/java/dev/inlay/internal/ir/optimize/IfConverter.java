package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.rewrite.Ranges;

/**
 * Turns a branch around a few cheap instructions into selects.
 *
 * <pre>
 * br %c, %t, %j                       %y = add %x, 1
 * t: %y = add %x, 1; br %j       ->   %v = select %c, %y, %x
 * j: %v = phi [%y, %t], [%x, %b]
 * </pre>
 */
final class IfConverter {
    /** The instructions that would run in vain, and the selects, that one branch is worth. */
    private static final int MOST_SPECULATED = 3;

    private static final int MOST_SELECTS = 3;
    private static final int MOST_PHIS = 32;
    private static final int MOST_EDGES = 64;

    /** A branch that goes one way this many times as often as the other is predicted well. */
    private static final int BIASED = 50;

    private final Workspace work;
    private final Body body;
    private final Cfg cfg;

    IfConverter(Workspace work) {
        this.work = work;
        body = work.body;
        cfg = work.cfg;
    }

    boolean run() {
        boolean changed = false;
        for (int index = cfg.reachableCount() - 1; index >= 0; index--) {
            int block = cfg.reversePostorder(index);
            int branch = body.terminator(block);
            changed |= body.opcode(branch) == Opcode.COND_BR && !isBiased(branch) && convert(block, branch);
        }
        if (changed) {
            work.settle();
        }
        return changed;
    }

    private boolean isBiased(int branch) {
        int[] weights = body.branchWeights(branch);
        return weights != null && Math.max(weights[0], weights[1]) / BIASED > Math.min(weights[0], weights[1]);
    }

    private boolean convert(int block, int branch) {
        int ifTrue = body.target(branch, 0);
        int ifFalse = body.target(branch, 1);
        int join = isSide(ifTrue) && (body.successor(ifTrue, 0) == ifFalse || isSide(ifFalse))
                ? body.successor(ifTrue, 0)
                : ifTrue;
        int fromTrue = ifTrue == join ? block : ifTrue;
        int fromFalse = ifFalse == join ? block : ifFalse;
        boolean meets =
                ifTrue != ifFalse && (ifFalse == join || (isSide(ifFalse) && body.successor(ifFalse, 0) == join));
        if (!meets
                || cfg.predecessorCount(join) > MOST_EDGES
                || NaturalLoops.retreats(cfg, block, join)
                || cost(fromTrue, block) + cost(fromFalse, block) > MOST_SPECULATED
                || !needsFewSelects(join, fromTrue, fromFalse)) {
            return false;
        }
        hoist(fromTrue, branch, join);
        hoist(fromFalse, branch, join);
        for (int phi = body.first(join); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
            int one = work.graph.incoming(phi, fromTrue);
            int other = work.graph.incoming(phi, fromFalse);
            int value = one == other ? one : work.editor.before(branch).select(body.operand(branch, 0), one, other);
            for (int index = 0; index < body.targetCount(phi); index++) {
                if (body.target(phi, index) == fromTrue) {
                    body.setOperand(phi, index, value);
                    body.setTarget(phi, index, block);
                } else if (body.target(phi, index) == fromFalse) {
                    body.setOperand(phi, index, value);
                }
            }
        }
        work.editor.jump(branch, join);
        return true;
    }

    /** Whether a block has one way in and one way out. */
    private boolean isSide(int block) {
        return cfg.predecessorCount(block) == 1
                && body.opcode(body.terminator(block)) == Opcode.BR
                && body.addressId(block) == NONE;
    }

    private int cost(int side, int head) {
        int cost = 0;
        int steps = 0;
        for (int at = body.first(side);
                side != head && at != body.terminator(side) && cost <= MOST_SPECULATED;
                at = body.next(at)) {
            boolean cheap = work.speculation.isPure(at)
                    && work.speculation.isCheapAndSafe(at)
                    && ++steps <= MOST_PHIS
                    && body.opcode(at) != Opcode.FDIV
                    && isOneRegister(body.type(at));
            cost += cheap ? InlineCost.of(body, at) : MOST_SPECULATED + 1;
        }
        return cost;
    }

    private static boolean isOneRegister(Type type) {
        return Ranges.covers(type) || type.isPointer() || type == Type.FLOAT || type == Type.DOUBLE;
    }

    private boolean needsFewSelects(int join, int fromTrue, int fromFalse) {
        int selects = 0;
        int phis = 0;
        for (int phi = body.first(join); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
            boolean differs = work.graph.incoming(phi, fromTrue) != work.graph.incoming(phi, fromFalse);
            if (++phis > MOST_PHIS || (differs && (!isOneRegister(body.type(phi)) || ++selects > MOST_SELECTS))) {
                return false;
            }
        }
        return true;
    }

    private void hoist(int side, int branch, int join) {
        if (side != body.block(branch)) {
            body.records.skip(body, side, join);
        }
        while (side != body.block(branch) && body.first(side) != body.terminator(side)) {
            int at = body.first(side);
            body.remove(at);
            body.insertBefore(branch, at);
        }
    }
}
