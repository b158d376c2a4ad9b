package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;

/**
 * Removes the stores, copies and fills that nothing can read: on every path, another overwrites them or their object
 * ends first.
 *
 * <pre>
 * store 0, %p   ->   store %x, %p
 * store %x, %p
 * </pre>
 */
final class DeadStores {
    private static final int MOST_STEPS = 128;

    private final Workspace work;
    private final Body body;
    private final MemoryLocation written;
    private final MemoryLocation later;
    private final IntList worklist = new IntList();

    /** By block: the last write from which the search came to it. */
    private final IntList reached = new IntList();

    DeadStores(Workspace work) {
        this.work = work;
        body = work.body;
        written = new MemoryLocation(body);
        later = new MemoryLocation(body);
    }

    boolean run() {
        work.origins.compute();
        work.keeper.start();
        reached.reset(body.blockCount(), NONE);
        boolean changed = false;
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                if (isPlainWrite(at) && isDead(at)) {
                    work.keeper.loseStore(at, objectOf(at));
                    body.remove(at);
                    changed = true;
                }
            }
        }
        if (changed) {
            work.removeDeadCode();
        }
        return changed;
    }

    private int objectOf(int write) {
        int address = body.opcode(write) == Opcode.STORE ? body.operand(write, 1) : body.argument(write, 0);
        while (body.opcode(address) == Opcode.GETELEMENTPTR) {
            address = body.operand(address, 0);
        }
        return address;
    }

    private boolean isPlainWrite(int at) {
        return body.opcode(at) == Opcode.STORE ? body.isSimpleAccess(at) : AliasAnalysis.isTransfer(body, at);
    }

    private boolean isDead(int write) {
        written.ofWrite(write);
        int origin = work.origins.of(written.base);
        boolean onStack = origin >= 0 && body.opcode(origin) == Opcode.ALLOCA;
        if (onStack && work.origins.isNeverRead(origin)) {
            return true;
        }
        // A pointer in a variable keeps its object alive for whatever scans the program's data.
        GlobalVariable variable = work.aliases.variable(written);
        boolean mayBeRoot = body.opcode(write) == Opcode.STORE
                && body.operandType(write, 0).isPointer()
                && !body.isConstant(body.operand(write, 0));
        if (variable != null
                && !mayBeRoot
                && work.facts.isNeverRead(variable, work.aliases.fields(variable, written))) {
            return true;
        }
        return isOverwritten(write, onStack ? origin : NONE);
    }

    /** The search only goes forward, so each value has the same meaning all along it. */
    private boolean isOverwritten(int write, int alloca) {
        worklist.clear();
        worklist.add(body.next(write));
        for (int steps = 0; !worklist.isEmpty(); steps++) {
            int at = worklist.removeLast();
            if (steps == MOST_STEPS || (AliasAnalysis.touchesMemory(body.opcode(at)) && mayObserve(at, alloca))) {
                return false;
            }
            if (ends(at, alloca)) {
                continue;
            }
            if (!body.opcode(at).isTerminator()) {
                worklist.add(body.next(at));
            } else if ((body.targetCount(at) == 0 && alloca == NONE) || !followEdges(at, write)) {
                return false;
            }
        }
        return true;
    }

    private boolean mayObserve(int at, int alloca) {
        Function callee = body.opcode(at).isCall() ? body.calledFunction(at) : null;
        boolean mayCollect =
                body.function().gc() != null && body.opcode(at).isCall() && (callee == null || !callee.isIntrinsic());
        return mayCollect || work.aliases.mayRead(at, written) || (alloca == NONE && !work.effects.fallsThrough(at));
    }

    private boolean ends(int at, int alloca) {
        if (body.intrinsic(at) == Intrinsic.LIFETIME_END) {
            return body.argument(at, 0) == alloca;
        }
        return isPlainWrite(at) && later.ofWrite(at).covers(written);
    }

    private boolean followEdges(int terminator, int write) {
        for (int index = 0; index < body.targetCount(terminator); index++) {
            int target = body.target(terminator, index);
            if (index == MOST_STEPS || NaturalLoops.retreats(work.cfg, body.block(terminator), target)) {
                return false;
            }
            if (reached.get(target) != write) {
                reached.set(target, write);
                worklist.add(body.first(target));
            }
        }
        return true;
    }
}
