package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.prepare.BlockMerger;
import dev.inlay.internal.support.IntList;

/**
 * Removes the edges that lead only to {@code unreachable}, sends edges past empty blocks, and joins blocks that follow
 * each other.
 *
 * <pre>
 * br %c, %e, %u   ->   br %t
 * e: br %t
 * u: unreachable
 * </pre>
 */
final class FlowSimplifier {
    private final Workspace work;
    private final Body body;
    private final Cfg cfg;
    private final BlockMerger merger;

    /** By block: the last one that was seen to have an edge to it, and the empty block that this edge went through. */
    private final IntList reachedFrom = new IntList();

    private final IntList reachedThrough = new IntList();

    FlowSimplifier(Workspace work) {
        this.work = work;
        body = work.body;
        cfg = work.cfg;
        merger = new BlockMerger(body, cfg);
    }

    boolean run() {
        int blocks = body.blockCount();
        reachedFrom.reset(blocks, NONE);
        reachedThrough.reset(blocks, NONE);
        work.keeper.start();
        boolean changed = false;
        for (int index = cfg.reachableCount() - 1; index >= 0; index--) {
            int block = cfg.reversePostorder(index);
            if (work.graph.endsInBranch(block)) {
                changed |= skipEmptyBlocks(block);
                changed |= simplifyBranch(body.terminator(block));
            }
        }
        if (changed) {
            work.settle();
        }
        merger.run();
        return changed || body.blockCount() != blocks;
    }

    private boolean skipEmptyBlocks(int block) {
        int branch = body.terminator(block);
        for (int index = 0; index < body.targetCount(branch); index++) {
            reachedFrom.set(body.target(branch, index), block);
            reachedThrough.set(body.target(branch, index), NONE);
        }
        boolean changed = false;
        for (int index = 0; index < body.targetCount(branch); index++) {
            int empty = body.target(branch, index);
            int next = destinationOf(empty);
            // Two edges from one block cannot bring a phi different values.
            if (next != NONE
                    && (!body.hasPhis(next) || reachedFrom.get(next) != block || reachedThrough.get(next) == empty)) {
                reachedFrom.set(next, block);
                reachedThrough.set(next, empty);
                work.graph.inherit(block, next, empty);
                work.keeper.skip(branch, empty, next);
                body.setTarget(branch, index, next);
                changed = true;
            }
        }
        return changed;
    }

    /** Where an empty block leads. One that gathers a loop's back edges stays. */
    private int destinationOf(int block) {
        int jump = body.first(block);
        if (body.opcode(jump) != Opcode.BR || body.target(jump, 0) == block) {
            return NONE;
        }
        int next = body.target(jump, 0);
        return cfg.predecessorCount(block) > 1 && NaturalLoops.retreats(cfg, block, next) ? NONE : next;
    }

    private boolean simplifyBranch(int branch) {
        if (body.opcode(branch) == Opcode.BR) {
            return false;
        }
        int only = body.target(branch, 0);
        for (int index = 1; index < body.targetCount(branch); index++) {
            int target = body.target(branch, index);
            if (isImpossible(only)) {
                only = target;
            } else if (target != only && !isImpossible(target)) {
                return body.opcode(branch) == Opcode.SWITCH && body.targetCount(branch) == 2 && makeTwoWay(branch);
            }
        }
        work.editor.jump(branch, only);
        return true;
    }

    private boolean isImpossible(int block) {
        return body.opcode(body.first(block)) == Opcode.UNREACHABLE;
    }

    private boolean makeTwoWay(int choice) {
        int differs =
                work.editor.before(choice).compare(Predicate.NE, body.operand(choice, 0), body.operand(choice, 1));
        int otherwise = body.target(choice, 0);
        int matching = body.target(choice, 1);
        body.redefine(choice, Opcode.COND_BR, Type.VOID, 1, 2);
        body.setOperand(choice, 0, differs);
        body.setTarget(choice, 0, otherwise);
        body.setTarget(choice, 1, matching);
        return true;
    }
}
