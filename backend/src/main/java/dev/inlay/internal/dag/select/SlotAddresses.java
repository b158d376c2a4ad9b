package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** Puts a stack slot's address in a register, by the target's addition of a constant to a base. */
final class SlotAddresses {
    private final Machine machine;
    private final MachineCode code;
    private @Nullable MachineOpcode addition;
    private long features;

    SlotAddresses(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
    }

    MachineOpcode opcode() {
        if (addition == null || features != code.function.options.features) {
            features = code.function.options.features;
            addition = find();
        }
        return addition;
    }

    /** Completes the newest instruction, which has that opcode. */
    void addOperands(int result, int slot) {
        MachineOpcode opcode = opcode();
        for (int operand = 0; operand < opcode.operandCount(); operand++) {
            int constraint = opcode.constraint(operand);
            if (opcode.kind(operand) != MachineCode.Kind.REGISTER) {
                code.add(MachineCode.Kind.IMMEDIATE, 0);
            } else if (Constraint.isDef(constraint)) {
                code.add(MachineCode.Kind.REGISTER, result, constraint);
            } else {
                code.add(MachineCode.Kind.SLOT, slot);
            }
        }
    }

    private MachineOpcode find() {
        for (MachineOpcode candidate : machine.addImmediates(features)) {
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
