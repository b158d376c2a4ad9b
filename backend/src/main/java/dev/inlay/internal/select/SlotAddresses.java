package dev.inlay.internal.select;

import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Constraint;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Opcode;
import dev.inlay.internal.source.CompileError;
import org.jspecify.annotations.Nullable;

/** Puts a stack slot's address in a register, by the target's addition of a constant to a base. */
final class SlotAddresses {
    private final Machine machine;
    private final Code code;
    private @Nullable Opcode addition;
    private long features;

    SlotAddresses(Machine machine, Code code) {
        this.machine = machine;
        this.code = code;
    }

    Opcode opcode() {
        if (addition == null || features != code.routine.features) {
            features = code.routine.features;
            addition = find();
        }
        return addition;
    }

    /** Completes the newest instruction, which has that opcode. */
    void addOperands(int result, int slot) {
        Opcode opcode = opcode();
        for (int operand = 0; operand < opcode.operandCount(); operand++) {
            int constraint = opcode.constraint(operand);
            if (opcode.kind(operand) != Code.Kind.REGISTER) {
                code.add(Code.Kind.IMMEDIATE, 0);
            } else if (Constraint.isDef(constraint)) {
                code.add(Code.Kind.REGISTER, result, constraint);
            } else {
                code.add(Code.Kind.SLOT, slot);
            }
        }
    }

    private Opcode find() {
        for (Opcode candidate : machine.addImmediates(features)) {
            boolean hasBase = false;
            boolean tied = false;
            for (int operand = 0; operand < candidate.operandCount(); operand++) {
                hasBase |= candidate.offsetOf(operand) != Table.NONE;
                tied |= Constraint.place(candidate.constraint(operand)) == Constraint.TIED;
            }
            if (hasBase && !tied) {
                return candidate;
            }
        }
        throw new CompileError(CompileError.NO_POSITION, machine.name() + " has no addition of a constant to a @Base");
    }
}
