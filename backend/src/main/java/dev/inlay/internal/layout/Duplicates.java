package dev.inlay.internal.layout;

import dev.inlay.internal.code.Blocks;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.code.Site;
import dev.inlay.internal.machine.Opcode.Flow;
import dev.inlay.internal.util.LongIntMap;
import java.util.Arrays;

/** Finds short blocks with the same code, as the copies on split edges and landing pads often are. */
final class Duplicates {
    private static final int MAX_INSTRUCTIONS = 24;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final LongIntMap seen = new LongIntMap();

    void clear() {
        seen.clear();
    }

    /** An earlier block that can stand in for this one, or else the block itself. */
    int originalOf(Code code, Transfers transfers, int block) {
        long hash = code.routine.blocks.isLandingPad(block) ? Arrays.hashCode(clauses(code, block)) : 0;
        int count = 0;
        for (int instruction = code.first(block); instruction != Code.NONE; instruction = code.next(instruction)) {
            if (++count > MAX_INSTRUCTIONS || !mayShare(code, transfers, instruction)) {
                return block;
            }
            hash = (hash + code.opcode(instruction)) * MULTIPLIER;
            for (int operand = 0; operand < ownOperands(code, instruction); operand++) {
                hash = (hash + code.value(instruction, operand)) * MULTIPLIER;
            }
        }
        int earlier = seen.get(hash >>> 1, Blocks.NONE);
        if (earlier != Blocks.NONE && enteredAlike(code, earlier, block) && sameCode(code, earlier, block)) {
            return earlier;
        }
        seen.put(hash >>> 1, block);
        return block;
    }

    /** Branches stay apart for the sake of their prediction. */
    private static boolean mayShare(Code code, Transfers transfers, int instruction) {
        Flow flow = transfers.flow(instruction);
        Site site = code.site(instruction);
        return flow != Flow.BRANCH
                && flow != Flow.JUMP_INDIRECT
                && code.opcode(instruction) != Pseudo.INLINE_ASM
                && (site == null || (site.detail == null && site.landingPad == Blocks.NONE && !site.returnsTwice));
    }

    /** The operands of a site leave no mark on the code. */
    private static int ownOperands(Code code, int instruction) {
        Site site = code.site(instruction);
        return code.operandCount(instruction) - (site == null ? 0 : site.useCount() + site.resultCount());
    }

    private static boolean enteredAlike(Code code, int first, int second) {
        Blocks blocks = code.routine.blocks;
        return blocks.isLandingPad(first) == blocks.isLandingPad(second)
                && (!blocks.isLandingPad(first) || Arrays.equals(clauses(code, first), clauses(code, second)));
    }

    private static int[] clauses(Code code, int pad) {
        return code.routine.exceptions.clauses(code.routine.blocks.clauses(pad));
    }

    private static boolean sameCode(Code code, int firstBlock, int secondBlock) {
        int first = code.first(firstBlock);
        int second = code.first(secondBlock);
        while (first != Code.NONE && second != Code.NONE && sameInstruction(code, first, second)) {
            first = code.next(first);
            second = code.next(second);
        }
        return first == Code.NONE && second == Code.NONE;
    }

    private static boolean sameInstruction(Code code, int first, int second) {
        if (code.opcode(first) != code.opcode(second)
                || ownOperands(code, first) != ownOperands(code, second)
                || mayUnwind(code, first) != mayUnwind(code, second)) {
            return false;
        }
        for (int operand = 0; operand < ownOperands(code, first); operand++) {
            if (code.value(first, operand) != code.value(second, operand)) {
                return false;
            }
        }
        return true;
    }

    private static boolean mayUnwind(Code code, int instruction) {
        Site site = code.site(instruction);
        return site != null && site.mayUnwind;
    }
}
