package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.rewrite.Conditions;
import dev.inlay.internal.ir.rewrite.Peepholes;
import dev.inlay.internal.ir.rewrite.Ranges;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * One walk down the dominator tree, which replaces each instruction by a simpler value, by an equal earlier one, or by
 * what memory is known to hold. Constants and the conditions of dominating branches flow along with it, and the edges
 * that they rule out are dropped.
 *
 * <pre>
 * %a = add %x, 1                  %a = add %x, 1
 * br (icmp slt %a, 4), %t, %e     br (icmp slt %a, 4), %t, %e
 * t: %b = add %x, 1          ->   t: br %u
 *    br (icmp slt %b, 9), %u, %e
 * </pre>
 */
final class ValueNumbering {
    /** Rewrites build instructions that are rewritten in turn. This bounds that for each original one. */
    private static final int MOST_REWRITES = 64;

    private static final int LARGEST_PHI_WEB = 16;

    final Peepholes peepholes;

    private final Workspace work;
    private final Body body;
    private final Cfg cfg;
    private final Ranges ranges;
    private final Conditions conditions;
    private final ExpressionTable expressions;
    private final LoadElimination loads;
    private final CallSimplifier calls;
    private final BitSet deadBlocks = new BitSet();
    private final IntList web = new IntList();
    private boolean changed;
    private boolean boundedCounter;

    ValueNumbering(Workspace work) {
        this.work = work;
        body = work.body;
        cfg = work.cfg;
        ranges = new Ranges(body);
        conditions = new Conditions(body, ranges);
        peepholes = new Peepholes(body, ranges, conditions);
        expressions = new ExpressionTable(body, cfg);
        loads = new LoadElimination(work);
        calls = new CallSimplifier(work, peepholes);
    }

    boolean run() {
        changed = false;
        boundedCounter = false;
        work.origins.compute();
        peepholes.start();
        conditions.clear();
        expressions.clear();
        deadBlocks.clear();
        boolean lostEdge = false;
        for (int index = 0; index < cfg.reachableCount(); index++) {
            int block = cfg.dominatorPreorder(index);
            conditions.enter(cfg.dominatorDepth(block));
            if (block == Body.ENTRY || enter(block)) {
                int terminator = body.terminator(block);
                Opcode ending = body.opcode(terminator);
                visit(block);
                lostEdge |= body.terminator(block) != terminator || body.opcode(terminator) != ending;
            } else {
                deadBlocks.set(block);
            }
        }
        if (lostEdge) {
            work.settle();
        } else {
            body.applyReplacements();
        }
        work.removeDeadCode();
        return changed;
    }

    /** Whether the last run found that a step of a phi cannot overflow, which came too late for the phi's own range. */
    boolean hasBoundedCounter() {
        return boundedCounter;
    }

    /** Says whether a block can still be reached, and assumes the condition of its only way in, if it has just one. */
    private boolean enter(int block) {
        int entries = 0;
        int source = NONE;
        for (int index = 0; index < cfg.predecessorCount(block); index++) {
            int predecessor = cfg.predecessor(block, index);
            if (isLive(predecessor, block) && !cfg.dominates(block, predecessor)) {
                entries++;
                source = predecessor;
            }
        }
        if (entries == 0 || deadBlocks.get(cfg.immediateDominator(block))) {
            return false;
        }
        if (entries == 1 && source == cfg.immediateDominator(block)) {
            conditions.assumeEdge(body.terminator(source), block);
        }
        return true;
    }

    private boolean isLive(int from, int to) {
        int terminator = body.terminator(from);
        return !deadBlocks.get(from)
                && body.opcode(terminator) != Opcode.UNREACHABLE
                && (body.opcode(terminator) != Opcode.BR || body.target(terminator, 0) == to);
    }

    private void visit(int block) {
        int budget = MOST_REWRITES;
        int original = body.valueCount();
        for (int at = body.first(block); at != NONE; ) {
            int before = body.previous(at);
            budget = at < original ? MOST_REWRITES : budget - 1;
            int better = body.opcode(at) == Opcode.PHI ? phi(at) : improve(at, budget > 0);
            if (better != NONE) {
                if (better != at) {
                    peepholes.replaced(at, better);
                    body.replace(at, better);
                }
                body.remove(at);
                changed = true;
                // Whatever was built in its place comes next. A new phi is behind the walk already.
                at = before != NONE ? body.next(before) : body.first(block);
            } else {
                at = body.next(at);
            }
        }
    }

    /** The value that takes an instruction's place; the instruction itself if it just goes; or {@link Body#NONE}. */
    private int improve(int at, boolean rewrites) {
        for (int index = 0; index < body.operandCount(at); index++) {
            body.setOperand(at, index, ranges.constantOr(work.operand(at, index)));
        }
        Opcode opcode = body.opcode(at);
        int simpler = rewrites ? peepholes.simplify(at) : NONE;
        if (simpler != NONE) {
            return simpler;
        }
        if (opcode == Opcode.LOAD || opcode == Opcode.STORE) {
            return body.isSimpleAccess(at) ? access(at, rewrites) : NONE;
        }
        if (opcode == Opcode.CALL || opcode == Opcode.INVOKE) {
            simpler = calls.simplify(at);
        }
        changed |= body.opcode(at) != opcode;
        return simpler != NONE || !work.speculation.isPure(at) ? simpler : number(at);
    }

    private int number(int at) {
        int flags = body.flags(at);
        ranges.infer(at);
        boundedCounter |= body.flags(at) != flags
                && body.opcode(at) == Opcode.ADD
                && body.opcode(body.operand(at, 0)) == Opcode.PHI;
        int constant = ranges.constantOr(at);
        if (constant != at) {
            return constant;
        }
        int earlier = expressions.findOrAdd(at);
        if (earlier == NONE || ((body.flags(earlier) & ~body.flags(at)) != 0 && ranges.assumesFlags(earlier))) {
            return NONE;
        }
        body.setFlags(earlier, body.flags(earlier) & body.flags(at));
        return earlier;
    }

    private int access(int at, boolean rewrites) {
        boolean reads = body.opcode(at) == Opcode.LOAD;
        int address = body.operand(at, reads ? 0 : 1);
        if (body.layout().storeSize(reads ? body.type(at) : body.operandType(at, 0)) == 0) {
            return NONE;
        }
        if (calls.isInvalid(address)) {
            calls.endBlockAt(at);
            changed = true;
            return NONE;
        }
        conditions.assumeAccessed(address);
        if (!reads) {
            return body.isUndef(body.operand(at, 0)) || loads.storesWhatIsThere(at) ? at : NONE;
        }
        return rewrites ? loads.availableValue(at) : NONE;
    }

    private int phi(int phi) {
        int only = soleInput(phi);
        return only != NONE ? only : number(phi);
    }

    /** The one value that flows into a phi, directly or through a few others. */
    private int soleInput(int phi) {
        int only = NONE;
        boolean undefined = false;
        web.clear();
        web.add(phi);
        for (int member = 0; member < web.size(); member++) {
            int merge = web.get(member);
            for (int index = 0; index < body.operandCount(merge); index++) {
                int input = work.operand(merge, index);
                if (input == only || !isLive(body.target(merge, index), body.block(merge)) || isInWeb(input)) {
                    continue;
                }
                if (body.isUndef(input)) {
                    undefined = true;
                } else if (body.opcode(input) == Opcode.PHI && !isAvailable(input, phi) && isSmall(input)) {
                    web.add(input);
                } else if (only != NONE) {
                    return NONE;
                } else {
                    only = input;
                }
            }
        }
        if (only == NONE) {
            return body.undef(body.type(phi));
        }
        // Without undefined inputs, every live path to the phi has passed the value.
        return !undefined || isAvailable(only, phi) ? only : NONE;
    }

    private boolean isSmall(int phi) {
        return web.size() < LARGEST_PHI_WEB && body.operandCount(phi) <= LARGEST_PHI_WEB;
    }

    private boolean isInWeb(int value) {
        for (int index = 0; index < web.size(); index++) {
            if (web.get(index) == value) {
                return true;
            }
        }
        return false;
    }

    /** Whether a value is defined before a phi's block on every path. */
    private boolean isAvailable(int value, int phi) {
        int home = body.block(value);
        return home == NONE
                || (home != body.block(phi)
                        && body.opcode(value) != Opcode.INVOKE
                        && cfg.dominates(home, body.block(phi)));
    }
}
