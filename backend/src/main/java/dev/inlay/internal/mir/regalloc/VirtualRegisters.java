package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Purity;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;

/** What is known of each virtual register before liveness: what defines it, and whether that can be repeated. */
final class VirtualRegisters {
    private static final int CONSTANT = 1;
    private static final int NEEDS_PLACE = 2;

    private final Machine machine;
    private final MachineCode code;
    private final SlotIndexes positions;
    private final IntList definitions = new IntList();
    private final IntList resultIndexes = new IntList();
    private final IntList lastReads = new IntList();
    private final IntList fedPhis = new IntList();
    private final IntList traits = new IntList();

    VirtualRegisters(Machine machine, MachineCode code, SlotIndexes positions) {
        this.machine = machine;
        this.code = code;
        this.positions = positions;
    }

    /** Whether an instruction copies one value to another, and so stands for nothing but a move. */
    static boolean isMove(MachineCode code, int instruction) {
        return code.opcode(instruction) == Pseudo.COPY
                && code.isVirtual(instruction, 0)
                && code.isVirtual(instruction, 1);
    }

    void compute() {
        definitions.reset(limit(), MachineCode.NONE);
        resultIndexes.reset(limit(), 0);
        lastReads.reset(limit(), 0);
        fedPhis.reset(limit(), Register.NONE);
        traits.reset(limit(), 0);
        IntList order = positions.order();
        for (int place = 0; place < order.size(); place++) {
            for (int at = code.first(order.get(place)); at != MachineCode.NONE; at = code.next(at)) {
                for (int index = code.operandCount(at) - 1; index >= 0; index--) {
                    if (code.isVirtual(at, index)) {
                        note(at, index);
                    }
                }
            }
        }
    }

    private void note(int instruction, int index) {
        int value = code.id(instruction, index);
        int constraint = code.constraint(instruction, index);
        if (Constraint.isDef(constraint)) {
            if (definitions.get(value) != MachineCode.NONE) {
                throw new IllegalStateException(name(value) + " is defined twice");
            }
            definitions.set(value, instruction);
            resultIndexes.set(value, index);
            fixIfTiedToFixed(instruction, index);
            if (index == 0 && Purity.isConstant(machine, code, instruction)) {
                traits.set(value, traits.get(value) | CONSTANT);
            }
            return;
        }
        int read = positions.of(instruction);
        if (code.opcode(instruction) == Pseudo.PHI) {
            fedPhis.set(value, code.id(instruction, 0));
            read = positions.end(positions.blocks().predecessor(code.block(instruction), index - 1));
        }
        lastReads.set(value, Math.max(lastReads.get(value), read));
        if (Constraint.place(constraint) == Constraint.ANYWHERE || Constraint.place(constraint) == Constraint.STACK) {
            traits.set(value, traits.get(value) | NEEDS_PLACE);
        }
    }

    private void fixIfTiedToFixed(int instruction, int result) {
        int constraint = code.constraint(instruction, result);
        if (Constraint.place(constraint) == Constraint.TIED) {
            int ofInput = code.constraint(instruction, Constraint.argument(constraint));
            if (Constraint.place(ofInput) == Constraint.FIXED) {
                int timing = constraint & (Constraint.DEF | Constraint.EARLY);
                code.setConstraint(instruction, result, Constraint.fixed(Constraint.argument(ofInput)) | timing);
            }
        }
    }

    static String name(int value) {
        return "%" + (value - Register.FIRST_VIRTUAL);
    }

    int limit() {
        return code.registerLimit();
    }

    int definition(int value) {
        return definitions.get(value);
    }

    /** The constraint on the result that defines a value. */
    int constraint(int value) {
        return code.constraint(definition(value), resultIndexes.get(value));
    }

    boolean isPhi(int value) {
        return definition(value) != MachineCode.NONE && code.opcode(definition(value)) == Pseudo.PHI;
    }

    /** Whether a register, virtual or not, is recomputed instead of being spilled or copied. */
    boolean isConstant(int register) {
        return traits.get(register) == CONSTANT;
    }

    /** The first position of the last instruction on the line that reads a value. */
    int lastRead(int value) {
        return lastReads.get(value);
    }

    /** A phi that takes the value as an input, or {@link Register#NONE}. */
    int fedPhi(int value) {
        return fedPhis.get(value);
    }
}
