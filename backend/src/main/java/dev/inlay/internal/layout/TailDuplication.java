package dev.inlay.internal.layout;

import dev.inlay.internal.code.Blocks;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Loops;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.code.Site;
import dev.inlay.internal.machine.Opcode.Flow;

/** Replaces a jump to a very short block with a copy of that block, where this saves a taken jump. */
final class TailDuplication {
    private static final int MAX_RETURN = 2;
    private static final int MAX_LOOP_TEST = 4;

    /** A copy of an indirect jump also gets a prediction of its own. */
    private static final int MAX_DISPATCH = 8;

    private TailDuplication() {}

    /** Considers the jump that ends {@code block}, which {@code next} follows in the layout. */
    static void consider(Code code, Transfers transfers, int block, int next) {
        int target = transfers.soleTarget(block);
        if (target == Blocks.NONE
                || target == next
                || target == block
                || target == code.routine.prologueBlock
                || !isShort(code, target, limit(code, transfers, block, target, next))) {
            return;
        }
        code.remove(code.last(block));
        for (int instruction = code.first(target); instruction != Code.NONE; instruction = code.next(instruction)) {
            code.append(block, code.duplicate(instruction));
        }
        Blocks blocks = code.routine.blocks;
        // A dispatch keeps only its edge to the original, or the edges would be quadratic in number.
        for (int index = 0; blocks.successorCount(target) <= 2 && index < blocks.successorCount(target); index++) {
            blocks.addEdge(block, blocks.successor(target, index), blocks.weight(target, index));
        }
    }

    /** The most instructions that are worth copying. */
    private static int limit(Code code, Transfers transfers, int block, int target, int next) {
        int last = code.last(target);
        Flow flow = transfers.flow(last);
        if (flow == Flow.RETURN) {
            return MAX_RETURN;
        }
        Loops loops = code.routine.loops;
        if (flow == Flow.JUMP_INDIRECT) {
            return loops.depth(target) > 0 ? MAX_DISPATCH : 0;
        }
        int branch = flow == Flow.JUMP ? transfers.branchBefore(last) : Code.NONE;
        if (branch == Code.NONE || loops.depth(target) == 0) {
            return 0;
        }
        boolean fallsThrough = transfers.target(branch) == next || transfers.target(last) == next;
        return fallsThrough && loops.depth(block) > 0 ? MAX_LOOP_TEST : 0;
    }

    private static boolean isShort(Code code, int block, int limit) {
        int count = 0;
        for (int instruction = code.first(block); instruction != Code.NONE; instruction = code.next(instruction)) {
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
