package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.MachineOpcode.Flow;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.LongIntMap;
import java.util.Arrays;

/**
 * Finds short blocks with the same code, as the copies on split edges and landing pads often are.
 *
 * <pre>
 * a: r0 = 1; jump c   ->   a: r0 = 1; jump c
 * b: r0 = 1; jump c        (what led to b leads to a)
 * </pre>
 */
final class BlockDeduplication {
    private static final int MAX_INSTRUCTIONS = 24;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final LongIntMap seen = new LongIntMap();

    void clear() {
        seen.clear();
    }

    /** An earlier block that can stand in for this one, or else the block itself. */
    int originalOf(MachineCode code, Terminators terminators, int block) {
        long hash = code.function.blocks.isLandingPad(block) ? Arrays.hashCode(clauses(code, block)) : 0;
        int count = 0;
        for (int instruction = code.first(block);
                instruction != MachineCode.NONE;
                instruction = code.next(instruction)) {
            if (++count > MAX_INSTRUCTIONS || !mayShare(code, terminators, instruction)) {
                return block;
            }
            hash = (hash + code.opcode(instruction)) * MULTIPLIER;
            for (int operand = 0; operand < ownOperands(code, instruction); operand++) {
                hash = (hash + code.value(instruction, operand)) * MULTIPLIER;
            }
        }
        int earlier = seen.get(hash >>> 1, Blocks.NONE);
        if (earlier != Blocks.NONE && enteredAlike(code, earlier, block) && sameCode(code, earlier, block)) {
            code.function.trail.noteShared(earlier);
            return earlier;
        }
        seen.put(hash >>> 1, block);
        return block;
    }

    /** Branches stay apart for the sake of their prediction. */
    private static boolean mayShare(MachineCode code, Terminators terminators, int instruction) {
        Flow flow = terminators.flow(instruction);
        Site site = code.site(instruction);
        return flow != Flow.BRANCH
                && flow != Flow.JUMP_INDIRECT
                && code.opcode(instruction) != Pseudo.INLINE_ASM
                && (site == null || (site.detail == null && site.landingPad == Blocks.NONE && !site.returnsTwice));
    }

    /** The operands of a site leave no mark on the code. */
    private static int ownOperands(MachineCode code, int instruction) {
        Site site = code.site(instruction);
        return code.operandCount(instruction) - (site == null ? 0 : site.useCount() + site.resultCount());
    }

    private static boolean enteredAlike(MachineCode code, int first, int second) {
        Blocks blocks = code.function.blocks;
        return blocks.isLandingPad(first) == blocks.isLandingPad(second)
                && (!blocks.isLandingPad(first) || Arrays.equals(clauses(code, first), clauses(code, second)));
    }

    private static int[] clauses(MachineCode code, int pad) {
        return code.function.exceptions.clauses(code.function.blocks.clauses(pad));
    }

    private static boolean sameCode(MachineCode code, int firstBlock, int secondBlock) {
        int first = code.first(firstBlock);
        int second = code.first(secondBlock);
        while (first != MachineCode.NONE && second != MachineCode.NONE && sameInstruction(code, first, second)) {
            first = code.next(first);
            second = code.next(second);
        }
        return first == MachineCode.NONE && second == MachineCode.NONE;
    }

    private static boolean sameInstruction(MachineCode code, int first, int second) {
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

    private static boolean mayUnwind(MachineCode code, int instruction) {
        Site site = code.site(instruction);
        return site != null && site.mayUnwind;
    }
}
