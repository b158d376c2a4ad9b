package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Pseudo.Unwind;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Unwind rules are read in the order of addresses and not of execution, so each block must undo what the one before it
 * has left: the rules of an epilogue, or those of a frame that it does not have.
 */
final class UnwindStates {
    private final BitSet framed = new BitSet();
    private final IntList pending = new IntList();
    private final IntList prologueRules = new IntList();

    void run(MachineCode code) {
        IntList layout = code.function.layout.order;
        for (int index = 0; index < layout.size(); index++) {
            closeEpilogue(code, layout.get(index), index == layout.size() - 1);
        }
        if (code.function.frame.prologueBlock != Blocks.ENTRY) {
            switchBetweenFrameAndNone(code);
        }
    }

    private static void closeEpilogue(MachineCode code, int block, boolean isLast) {
        if (code.function.blocks.successorCount(block) > 1) {
            return;
        }
        for (int instruction = code.last(block);
                instruction != MachineCode.NONE;
                instruction = code.previous(instruction)) {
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

    private void switchBetweenFrameAndNone(MachineCode code) {
        MachineFunction function = code.function;
        findFramedBlocks(function);
        collectPrologueRules(code);
        boolean inFrame = false;
        for (int index = 1; index < function.layout.order.size(); index++) {
            int block = function.layout.order.get(index);
            int previous = function.layout.order.get(index - 1);
            if (inFrame && (!framed.get(block) || block == function.frame.prologueBlock)) {
                code.append(previous, create(code, Unwind.RESTORE_STATE));
                inFrame = false;
            }
            if (!inFrame && framed.get(block)) {
                code.append(previous, create(code, Unwind.REMEMBER_STATE));
                for (int rule = 0; block != function.frame.prologueBlock && rule < prologueRules.size(); rule++) {
                    code.append(previous, code.duplicate(prologueRules.get(rule)));
                }
                inFrame = true;
            }
        }
    }

    private void findFramedBlocks(MachineFunction function) {
        framed.clear();
        framed.set(function.frame.prologueBlock);
        pending.add(function.frame.prologueBlock);
        while (!pending.isEmpty()) {
            int block = pending.removeLast();
            for (int index = 0; index < function.blocks.successorCount(block); index++) {
                int successor = function.blocks.successor(block, index);
                if (!framed.get(successor)) {
                    framed.set(successor);
                    pending.add(successor);
                }
            }
        }
    }

    private void collectPrologueRules(MachineCode code) {
        prologueRules.clear();
        int instruction = code.first(code.function.frame.prologueBlock);
        for (;
                instruction != MachineCode.NONE && !is(code, instruction, Unwind.REMEMBER_STATE);
                instruction = code.next(instruction)) {
            if (code.opcode(instruction) == Pseudo.CFI) {
                prologueRules.add(instruction);
            }
        }
    }

    private static boolean is(MachineCode code, int instruction, Unwind rule) {
        return code.opcode(instruction) == Pseudo.CFI && code.id(instruction, 0) == rule.ordinal();
    }

    private static int create(MachineCode code, Unwind rule) {
        int instruction = code.create(Pseudo.CFI);
        code.add(MachineCode.Kind.IMMEDIATE, rule.ordinal());
        code.add(MachineCode.Kind.IMMEDIATE, Register.NONE);
        code.add(MachineCode.Kind.IMMEDIATE, 0);
        return instruction;
    }
}
