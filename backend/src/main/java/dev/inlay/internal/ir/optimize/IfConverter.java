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
 *
 * <p>Where both sides store to one place, or load from one object, a single access serves both.
 *
 * <pre>
 * t: %l = load %node+8                %a = select %c, %node+8, %node+16
 * e: %r = load %node+16          -&gt;   %v = load %a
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
    private final MemoryLocation trueLocation;
    private final MemoryLocation falseLocation;

    // The accesses of the two sides that can become one, or NONE.
    private int trueAccess;
    private int falseAccess;

    IfConverter(Workspace work) {
        this.work = work;
        body = work.body;
        cfg = work.cfg;
        trueLocation = new MemoryLocation(body);
        falseLocation = new MemoryLocation(body);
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
        if (endsIn(Opcode.RET, ifTrue) && endsIn(Opcode.RET, ifFalse)) {
            return convertReturns(branch, ifTrue, ifFalse);
        }
        int join = isSide(ifTrue) && (body.successor(ifTrue, 0) == ifFalse || isSide(ifFalse))
                ? body.successor(ifTrue, 0)
                : ifTrue;
        int fromTrue = ifTrue == join ? block : ifTrue;
        int fromFalse = ifFalse == join ? block : ifFalse;
        boolean meets =
                ifTrue != ifFalse && (ifFalse == join || (isSide(ifFalse) && body.successor(ifFalse, 0) == join));
        if (!meets || cfg.predecessorCount(join) > MOST_EDGES || NaturalLoops.retreats(cfg, block, join)) {
            return false;
        }
        pairAccesses(firstAccess(fromTrue, block), firstAccess(fromFalse, block));
        if (cost(fromTrue, block) + cost(fromFalse, block) > MOST_SPECULATED
                || !needsFewSelects(join, fromTrue, fromFalse)) {
            return false;
        }
        skipRecords(fromTrue, block, join);
        skipRecords(fromFalse, block, join);
        if (trueAccess != NONE) {
            hoist(fromTrue, trueAccess, branch);
            hoist(fromFalse, falseAccess, branch);
            mergeAccesses(branch);
        }
        hoist(fromTrue, branch, branch);
        hoist(fromFalse, branch, branch);
        for (int phi = body.first(join); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
            int one = work.graph.incoming(phi, fromTrue);
            int other = work.graph.incoming(phi, fromFalse);
            int value = choose(branch, one, other);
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

    private boolean convertReturns(int branch, int ifTrue, int ifFalse) {
        int block = body.block(branch);
        pairAccesses(NONE, NONE);
        if (!isOneRegister(body.function().valueType().returnType())
                || cost(ifTrue, block) + cost(ifFalse, block) > MOST_SPECULATED) {
            return false;
        }
        hoist(ifTrue, branch, branch);
        hoist(ifFalse, branch, branch);
        int result =
                choose(branch, work.operand(body.terminator(ifTrue), 0), work.operand(body.terminator(ifFalse), 0));
        body.redefine(branch, Opcode.RET, Type.VOID, 1, 0);
        body.setOperand(branch, 0, result);
        return true;
    }

    /** Whether a block has one way in and one way out. */
    private boolean isSide(int block) {
        return endsIn(Opcode.BR, block);
    }

    private boolean endsIn(Opcode ending, int block) {
        return cfg.predecessorCount(block) == 1
                && body.opcode(body.terminator(block)) == ending
                && body.addressId(block) == NONE;
    }

    private int firstAccess(int side, int head) {
        int at = side == head ? NONE : body.first(side);
        for (int steps = 0; at != NONE && steps < MOST_PHIS; steps++, at = body.next(at)) {
            if (body.opcode(at) == Opcode.LOAD || body.opcode(at) == Opcode.STORE) {
                return body.isSimpleAccess(at) ? at : NONE;
            }
        }
        return NONE;
    }

    private void pairAccesses(int one, int other) {
        boolean pairs = one != NONE
                && other != NONE
                && body.opcode(one) == body.opcode(other)
                && movedType(one) == movedType(other)
                && isOneRegister(movedType(one))
                && trueLocation.ofAccess(one).isComparable(falseLocation.ofAccess(other))
                // A store through a select would keep its object in memory, were that a caller's alloca.
                && (body.opcode(one) == Opcode.LOAD || trueLocation.distanceTo(falseLocation) == 0);
        trueAccess = pairs ? one : NONE;
        falseAccess = pairs ? other : NONE;
    }

    private Type movedType(int access) {
        return body.opcode(access) == Opcode.LOAD ? body.type(access) : body.operandType(access, 0);
    }

    /** The operand that may differ is the first: a load's address, or a store's value. */
    private void mergeAccesses(int branch) {
        body.setOperand(trueAccess, 0, choose(branch, work.operand(trueAccess, 0), work.operand(falseAccess, 0)));
        body.setAlignment(trueAccess, Math.min(body.alignment(trueAccess), body.alignment(falseAccess)));
        body.setFlags(trueAccess, body.flags(trueAccess) & body.flags(falseAccess));
        if (body.accessTag(trueAccess) != body.accessTag(falseAccess)) {
            body.setAccessTag(trueAccess, null);
        }
        if (body.opcode(trueAccess) == Opcode.LOAD) {
            body.replace(falseAccess, trueAccess);
        } else if (work.operand(trueAccess, 1) != work.operand(falseAccess, 1)) {
            // Either side's own address may be poison on the other.
            body.setOperand(trueAccess, 1, trueLocation.address(work.editor.before(branch)));
        }
        body.remove(falseAccess);
        body.remove(trueAccess);
        body.insertBefore(branch, trueAccess);
    }

    private int choose(int branch, int ifTrue, int ifFalse) {
        return ifTrue == ifFalse ? ifTrue : work.editor.before(branch).select(body.operand(branch, 0), ifTrue, ifFalse);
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
            cost += at == trueAccess || at == falseAccess ? 0 : cheap ? InlineCost.of(body, at) : MOST_SPECULATED + 1;
        }
        return cost;
    }

    private static boolean isOneRegister(Type type) {
        return Ranges.covers(type) || type.isPointer() || type == Type.FLOAT || type == Type.DOUBLE;
    }

    private boolean needsFewSelects(int join, int fromTrue, int fromFalse) {
        int selects = trueAccess == NONE ? 0 : 1;
        int phis = 0;
        for (int phi = body.first(join); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
            int one = work.graph.incoming(phi, fromTrue);
            int other = work.graph.incoming(phi, fromFalse);
            boolean differs = one != other && (one != trueAccess || other != falseAccess);
            if (++phis > MOST_PHIS || (differs && (!isOneRegister(body.type(phi)) || ++selects > MOST_SELECTS))) {
                return false;
            }
        }
        return true;
    }

    private void skipRecords(int side, int head, int join) {
        if (side != head) {
            body.records.skip(body, side, join);
        }
    }

    /** Moves a side's instructions before the branch, up to {@code end} or the side's own jump. */
    private void hoist(int side, int end, int branch) {
        while (side != body.block(branch) && body.first(side) != end && body.first(side) != body.terminator(side)) {
            int at = body.first(side);
            body.remove(at);
            body.insertBefore(branch, at);
        }
    }
}
