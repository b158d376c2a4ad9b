package dev.inlay.internal.mir.frame;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.support.IntList;

/**
 * Tells which instructions can run before the prologue. The entry's copies of arguments into saved registers can wait
 * for it, as long as their sources are <em>intact</em> and can be read in their place. A set of copies is a mask.
 */
final class FramelessCode {
    static final int NEEDS_FRAME = -1;
    private static final int MAX_COPIES = 16;
    private static final int MAX_INSTRUCTIONS = 64;

    private final Machine machine;
    private final FrameLayout frame;
    private final FrameRequirements demands;
    private final IntList copies = new IntList();

    FramelessCode(Machine machine, FrameLayout frame, FrameRequirements demands) {
        this.machine = machine;
        this.frame = frame;
        this.demands = demands;
    }

    /** Collects the copies that can wait, and gives those intact at the entry block's end, or {@link #NEEDS_FRAME}. */
    int scanEntry(MachineCode code) {
        copies.clear();
        return scan(code, Blocks.ENTRY, 0);
    }

    /** The copies that are intact after a block, or {@link #NEEDS_FRAME}. */
    int scan(MachineCode code, int block, int intactBefore) {
        int intact = intactBefore;
        int instruction = code.first(block);
        for (int count = 0; instruction != MachineCode.NONE && intact != NEEDS_FRAME; count++) {
            if (block == Blocks.ENTRY && canWait(code, instruction)) {
                intact |= 1 << copies.size();
                copies.add(instruction);
            } else {
                intact = count < MAX_INSTRUCTIONS ? step(code, instruction, intact) : NEEDS_FRAME;
            }
            instruction = code.next(instruction);
        }
        return intact;
    }

    boolean areAll(int intact) {
        return intact == (1 << copies.size()) - 1;
    }

    void sinkCopies(MachineCode code, int block) {
        for (int index = 0; index < copies.size(); index++) {
            code.remove(copies.get(index));
            code.insertBefore(code.first(block), copies.get(index));
        }
    }

    /** Makes a bare block read the sources of the waiting copies in place of their results. */
    void readSources(MachineCode code, int block) {
        for (int instruction = code.first(block);
                instruction != MachineCode.NONE;
                instruction = code.next(instruction)) {
            for (int operand = 0; operand < code.operandCount(instruction); operand++) {
                int copy = code.kind(instruction, operand) == MachineCode.Kind.REGISTER
                        ? copyInto(code, code.id(instruction, operand))
                        : -1;
                if (copy >= 0) {
                    code.set(instruction, operand, MachineCode.Kind.REGISTER, code.id(copies.get(copy), 1));
                }
            }
        }
    }

    static boolean isRegisterCopy(MachineCode code, int instruction) {
        return code.opcode(instruction) == Pseudo.COPY
                && code.kind(instruction, 0) == MachineCode.Kind.REGISTER
                && code.kind(instruction, 1) == MachineCode.Kind.REGISTER;
    }

    private boolean canWait(MachineCode code, int copy) {
        return isRegisterCopy(code, copy)
                && copies.size() < MAX_COPIES
                && frame.saves(code.id(copy, 0))
                && copyInto(code, code.id(copy, 0)) < 0
                && !belongsToFrame(code.id(copy, 1));
    }

    private int step(MachineCode code, int instruction, int intactBefore) {
        int opcode = code.opcode(instruction);
        if (opcode == Pseudo.INLINE_ASM
                || demands.isCall(code, instruction)
                || FrameRequirements.poppedBytes(code, instruction) != 0) {
            return NEEDS_FRAME;
        }
        RegisterSet clobbers =
                Pseudo.is(opcode) ? RegisterSet.EMPTY : machine.opcode(opcode).clobbers();
        int readable = intactBefore;
        for (int register = clobbers.next(0); register >= 0; register = clobbers.next(register + 1)) {
            if (belongsToFrame(register)) {
                return NEEDS_FRAME;
            }
            readable &= ~copiesFrom(code, register);
        }
        int read = 0;
        int overwritten = 0;
        for (int operand = 0; operand < code.operandCount(instruction); operand++) {
            MachineCode.Kind kind = code.kind(instruction, operand);
            int register = code.id(instruction, operand);
            int constraint = code.constraint(instruction, operand);
            if (FrameRequirements.isSlot(kind)) {
                return NEEDS_FRAME;
            } else if (kind == MachineCode.Kind.REGISTER && belongsToFrame(register)) {
                int copy = copyInto(code, register);
                if (copy < 0 || constraint != Constraint.REGISTER) {
                    return NEEDS_FRAME;
                }
                read |= 1 << copy;
            } else if (kind == MachineCode.Kind.REGISTER
                    && Constraint.isDef(constraint)
                    && !isIdle(code, instruction)) {
                overwritten |= copiesFrom(code, register);
                readable &= Constraint.isEarly(constraint) ? ~copiesFrom(code, register) : -1;
            }
        }
        return (read & ~readable) != 0 ? NEEDS_FRAME : readable & ~overwritten;
    }

    private static boolean isIdle(MachineCode code, int instruction) {
        return code.opcode(instruction) == Pseudo.COPY && code.id(instruction, 0) == code.id(instruction, 1);
    }

    private boolean belongsToFrame(int register) {
        return register == machine.stackPointer() || frame.saves(register);
    }

    private int copyInto(MachineCode code, int register) {
        int index = copies.size() - 1;
        while (index >= 0 && code.id(copies.get(index), 0) != register) {
            index--;
        }
        return index;
    }

    private int copiesFrom(MachineCode code, int register) {
        int found = 0;
        for (int index = 0; index < copies.size(); index++) {
            found |= code.id(copies.get(index), 1) == register ? 1 << index : 0;
        }
        return found;
    }
}
