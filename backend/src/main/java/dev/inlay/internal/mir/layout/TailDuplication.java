package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.MachineOpcode.Flow;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;

/**
 * Replaces a jump to a very short block with a copy of that block, where this saves a taken jump.
 *
 * <pre>
 * a: ...; jump c        a: ...; return
 * b: ...           ->   b: ...
 * c: return             c: return
 * </pre>
 */
final class TailDuplication {
    private static final int MAX_RETURN = 2;
    private static final int MAX_LOOP_TEST = 4;

    /** A copy of an indirect jump also gets a prediction of its own. */
    private static final int MAX_DISPATCH = 8;

    /** Handlers may meet in a block of their own on the way to the dispatch. */
    private static final int MAX_LATCH = 3;

    /** So few copies can afford to decode an interpreter's operands too. */
    private static final int FEW_HANDLERS = 32;

    private static final int MAX_DISPATCH_OF_FEW = 20;

    private TailDuplication() {}

    /** Considers the jump that ends {@code block}, which {@code next} follows in the layout. */
    static void consider(MachineCode code, Terminators terminators, int block, int next) {
        int target = terminators.soleTarget(block);
        if (target == Blocks.NONE || target == next || !mayCopy(code, block, target)) {
            return;
        }
        int beyond = terminators.soleTarget(target);
        if (beyond != Blocks.NONE
                && terminators.flow(code.last(beyond)) == Flow.JUMP_INDIRECT
                && mayCopy(code, block, beyond)
                && isShort(code, target, MAX_LATCH)
                && isShort(code, beyond, limit(code, terminators, block, beyond, next))) {
            copy(code, block, target);
            copy(code, block, beyond);
        } else if (isShort(code, target, limit(code, terminators, block, target, next))) {
            copy(code, block, target);
        }
    }

    private static boolean mayCopy(MachineCode code, int block, int target) {
        return target != block && target != code.function.frame.prologueBlock;
    }

    private static void copy(MachineCode code, int block, int target) {
        code.remove(code.last(block));
        int firstCopy = code.count();
        for (int instruction = code.first(target);
                instruction != MachineCode.NONE;
                instruction = code.next(instruction)) {
            code.append(block, code.duplicate(instruction));
        }
        while (code.opcode(firstCopy) == Pseudo.CFI) {
            firstCopy++;
        }
        code.function.trail.noteCopiedBlock(firstCopy, target);
        Blocks blocks = code.function.blocks;
        // A dispatch keeps only its edge to the original, or the edges would be quadratic in number.
        for (int index = 0; blocks.successorCount(target) <= 2 && index < blocks.successorCount(target); index++) {
            blocks.addEdge(block, blocks.successor(target, index), blocks.weight(target, index));
        }
    }

    /** The most instructions that are worth copying. */
    private static int limit(MachineCode code, Terminators terminators, int block, int target, int next) {
        int last = code.last(target);
        Flow flow = terminators.flow(last);
        if (flow == Flow.RETURN) {
            return MAX_RETURN;
        }
        Loops loops = code.function.loops;
        if (flow == Flow.JUMP_INDIRECT) {
            boolean few = code.function.blocks.successorCount(target) <= FEW_HANDLERS;
            return loops.depth(target) == 0 ? 0 : few ? MAX_DISPATCH_OF_FEW : MAX_DISPATCH;
        }
        int branch = flow == Flow.JUMP ? terminators.branchBefore(last) : MachineCode.NONE;
        if (branch == MachineCode.NONE || loops.depth(target) == 0) {
            return 0;
        }
        boolean fallsThrough = terminators.target(branch) == next || terminators.target(last) == next;
        return fallsThrough && loops.depth(block) > 0 ? MAX_LOOP_TEST : 0;
    }

    private static boolean isShort(MachineCode code, int block, int limit) {
        int count = 0;
        for (int instruction = code.first(block);
                instruction != MachineCode.NONE;
                instruction = code.next(instruction)) {
            if (code.opcode(instruction) == Pseudo.CFI) {
                continue;
            }
            Site site = code.site(instruction);
            if (++count > limit
                    || Pseudo.is(code.opcode(instruction))
                    || (site != null && instruction != code.last(block))) {
                return false;
            }
        }
        return count > 0;
    }
}
