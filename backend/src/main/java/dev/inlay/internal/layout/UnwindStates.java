package dev.inlay.internal.layout;

import dev.inlay.internal.code.Blocks;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.code.Pseudo.Unwind;
import dev.inlay.internal.code.Register;
import dev.inlay.internal.code.Routine;
import dev.inlay.internal.util.IntList;
import java.util.BitSet;

/**
 * Unwind rules are read in the order of addresses and not of execution, so each block must undo what the one before it
 * has left: the rules of an epilogue, or those of a frame that it does not have.
 */
final class UnwindStates {
    private final BitSet framed = new BitSet();
    private final IntList pending = new IntList();
    private final IntList prologueRules = new IntList();

    void run(Code code) {
        IntList layout = code.routine.layout;
        for (int index = 0; index < layout.size(); index++) {
            closeEpilogue(code, layout.get(index), index == layout.size() - 1);
        }
        if (code.routine.prologueBlock != Blocks.ENTRY) {
            switchBetweenFrameAndNone(code);
        }
    }

    private static void closeEpilogue(Code code, int block, boolean isLast) {
        if (code.routine.blocks.successorCount(block) > 1) {
            return;
        }
        for (int instruction = code.last(block); instruction != Code.NONE; instruction = code.previous(instruction)) {
            if (is(code, instruction, Unwind.REMEMBER_STATE)) {
                if (isLast) {
                    code.remove(instruction);
                } else {
                    code.append(block, create(code, Unwind.RESTORE_STATE));
                }
                return;
            }
        }
    }

    private void switchBetweenFrameAndNone(Code code) {
        Routine routine = code.routine;
        findFramedBlocks(routine);
        collectPrologueRules(code);
        boolean inFrame = false;
        for (int index = 1; index < routine.layout.size(); index++) {
            int block = routine.layout.get(index);
            int previous = routine.layout.get(index - 1);
            if (inFrame && (!framed.get(block) || block == routine.prologueBlock)) {
                code.append(previous, create(code, Unwind.RESTORE_STATE));
                inFrame = false;
            }
            if (!inFrame && framed.get(block)) {
                code.append(previous, create(code, Unwind.REMEMBER_STATE));
                for (int rule = 0; block != routine.prologueBlock && rule < prologueRules.size(); rule++) {
                    code.append(previous, code.duplicate(prologueRules.get(rule)));
                }
                inFrame = true;
            }
        }
    }

    private void findFramedBlocks(Routine routine) {
        framed.clear();
        framed.set(routine.prologueBlock);
        pending.add(routine.prologueBlock);
        while (!pending.isEmpty()) {
            int block = pending.removeLast();
            for (int index = 0; index < routine.blocks.successorCount(block); index++) {
                int successor = routine.blocks.successor(block, index);
                if (!framed.get(successor)) {
                    framed.set(successor);
                    pending.add(successor);
                }
            }
        }
    }

    private void collectPrologueRules(Code code) {
        prologueRules.clear();
        int instruction = code.first(code.routine.prologueBlock);
        for (;
                instruction != Code.NONE && !is(code, instruction, Unwind.REMEMBER_STATE);
                instruction = code.next(instruction)) {
            if (code.opcode(instruction) == Pseudo.CFI) {
                prologueRules.add(instruction);
            }
        }
    }

    private static boolean is(Code code, int instruction, Unwind rule) {
        return code.opcode(instruction) == Pseudo.CFI && code.id(instruction, 0) == rule.ordinal();
    }

    private static int create(Code code, Unwind rule) {
        int instruction = code.create(Pseudo.CFI, Code.NONE);
        code.add(Code.Kind.IMMEDIATE, rule.ordinal());
        code.add(Code.Kind.IMMEDIATE, Register.NONE);
        code.add(Code.Kind.IMMEDIATE, 0);
        return instruction;
    }
}
