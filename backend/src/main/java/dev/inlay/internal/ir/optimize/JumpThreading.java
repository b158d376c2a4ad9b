package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.IntegerFolder;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.prepare.InstructionFolder;
import dev.inlay.internal.ir.rewrite.Conditions;
import dev.inlay.internal.ir.rewrite.Ranges;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/**
 * Gives the predecessors for which a block's branch is already decided a copy of the block that goes straight on.
 *
 * <pre>
 * a: br %j                             a: br %found
 * b: br %j                        ->   b: br (icmp eq %q, null), %missing, %found
 * j: %p = phi [@g, %a], [%q, %b]
 *    br (icmp eq %p, null), %missing, %found
 * </pre>
 */
final class JumpThreading {
    /** The most that all the copies of one block may cost, in the units of {@link InlineCost}. */
    private static final int MOST_COPIED = 12;

    private static final int MOST_EDGES = 128;
    private static final int DEEPEST = 4;

    private final Workspace work;
    private final Body body;
    private final Cfg cfg;
    private final Ranges ranges;
    private final Conditions conditions;
    private final IntList region = new IntList();

    /** From a destination to the copy that leads there. */
    private final LongIntMap copies = new LongIntMap();

    private int predecessor;

    JumpThreading(Workspace work) {
        this.work = work;
        body = work.body;
        cfg = work.cfg;
        ranges = new Ranges(body);
        conditions = new Conditions(body, ranges);
    }

    boolean run() {
        conditions.clear();
        boolean changed = false;
        for (int index = 1; index < cfg.reachableCount(); index++) {
            int block = cfg.reversePostorder(index);
            region.clear();
            region.add(block);
            if (body.opcode(body.terminator(block)) == Opcode.BR && body.hasPhis(block)) {
                region.add(body.successor(block, 0));
            }
            if (isJoin(block) && isJoin(region.last()) && body.opcode(body.terminator(region.last())) != Opcode.BR) {
                changed |= thread(block, body.terminator(region.last()));
            }
        }
        if (changed) {
            work.settle();
        }
        return changed;
    }

    /** Bypassing the header of a loop would give that a second entry. */
    private boolean isJoin(int block) {
        int edges = cfg.predecessorCount(block);
        return edges > 1 && edges <= MOST_EDGES && !NaturalLoops.isCycleEntry(cfg, block);
    }

    private boolean thread(int block, int branch) {
        int limit = MOST_COPIED + Math.min(body.targetCount(branch), MOST_EDGES);
        int cost = 0;
        for (int index = 0; index < region.size(); index++) {
            cost += work.graph.copyCost(region.get(index), limit);
        }
        if (cost > limit) {
            return false;
        }
        // The copies do without the branch, and mostly without its condition.
        cost = Math.max(cost - InlineCost.of(body, branch) - 1, 0);
        copies.clear();
        predecessor = NONE;
        for (int index = 0; index < cfg.predecessorCount(block); index++) {
            if (predecessor == cfg.predecessor(block, index)) {
                continue;
            }
            predecessor = cfg.predecessor(block, index);
            int destination = work.graph.endsInBranch(predecessor) ? destination(block, branch) : NONE;
            if (destination != NONE
                    && copies.get(destination, NONE) == NONE
                    && cost * (copies.size() + 1) <= MOST_COPIED) {
                copies.put(destination, work.graph.copy(region));
                work.editor.jump(body.terminator(work.graph.copyOf(region.last())), destination);
            }
            if (destination != NONE && copies.get(destination, NONE) != NONE) {
                work.graph.redirect(predecessor, block, copies.get(destination, NONE));
            }
        }
        return copies.size() > 0;
    }

    private int destination(int block, int branch) {
        conditions.enter(0);
        // The edges into a block that has one predecessor have not been changed.
        for (int from = predecessor, to = block, steps = 0; steps < DEEPEST; steps++) {
            if (body.successorCount(from) != 2 || body.successor(from, 0) != body.successor(from, 1)) {
                conditions.assumeEdge(body.terminator(from), to);
            }
            if (cfg.predecessorCount(from) != 1) {
                break;
            }
            to = from;
            from = cfg.predecessor(from, 0);
        }
        int condition = evaluate(body.operand(branch, 0), DEEPEST);
        if (condition == NONE || !body.isInt(condition)) {
            return NONE;
        }
        int destination = InstructionFolder.destination(body, branch, body.intValue(condition));
        return cfg.predecessorCount(destination) > MOST_EDGES || NaturalLoops.isCycleEntry(cfg, destination)
                ? NONE
                : destination;
    }

    /** A value on the way from the predecessor, as one that exists before the region; or {@link Body#NONE}. */
    private int evaluate(int value, int depth) {
        int home = body.block(value);
        if (home != region.get(0) && home != region.last()) {
            return settled(value);
        }
        Opcode opcode = body.opcode(value);
        if (opcode == Opcode.PHI) {
            boolean first = home == region.get(0);
            int input = work.graph.incoming(value, first ? predecessor : region.get(0));
            return first ? settled(input) : evaluate(input, depth);
        }
        boolean binary = opcode == Opcode.ICMP || opcode.isIntegerBinary();
        if (depth == 0 || !(binary || opcode.isCast()) || !body.type(value).isInteger()) {
            return NONE;
        }
        int left = evaluate(body.operand(value, 0), depth - 1);
        int right = binary ? evaluate(body.operand(value, 1), depth - 1) : left;
        if (left == NONE || right == NONE) {
            return NONE;
        }
        if (opcode == Opcode.ICMP) {
            int decided = conditions.decide(body.predicate(value), left, right);
            return decided == Conditions.UNDECIDED ? NONE : body.integer(Type.I1, decided);
        }
        Constant.Int folded = body.isInt(left) && body.isInt(right)
                ? IntegerFolder.evaluate(
                        body, value, (Constant.Int) body.constant(left), (Constant.Int) body.constant(right))
                : null;
        return folded == null ? NONE : body.valueOf(folded);
    }

    /** A value from before the region, or the constant that the branches on the way have made it. */
    private int settled(int value) {
        if (body.opcode(value) == Opcode.ICMP && body.type(value) == Type.I1) {
            int decided = conditions.decide(body.predicate(value), body.operand(value, 0), body.operand(value, 1));
            return decided == Conditions.UNDECIDED ? value : body.integer(Type.I1, decided);
        }
        return ranges.constantOr(value);
    }
}
