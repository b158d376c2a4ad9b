package dev.inlay.internal.mir.frame;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.StackSlots;

/**
 * Turns copies into the target's instructions, and slots into a base register and an offset.
 *
 * <pre>
 * [slot0] = copy r0   ->   store r0, [sp + 8]
 * </pre>
 */
final class SlotResolver {
    private static final ValueType[] TYPES = ValueType.values();

    private final Machine machine;
    private final MachineCode code;
    private final MachineFunction function;
    private final FrameCodeInserter inserter;

    SlotResolver(Machine machine, MachineCode code, FrameCodeInserter inserter) {
        this.machine = machine;
        this.code = code;
        this.function = code.function;
        this.inserter = inserter;
    }

    void resolve(int instruction) {
        inserter.before(instruction);
        if (code.opcode(instruction) == Pseudo.COPY) {
            replaceCopy(instruction);
        } else if (!Pseudo.is(code.opcode(instruction))) {
            MachineOpcode opcode = machine.opcode(code.opcode(instruction));
            for (int operand = 0; operand < opcode.operandCount(); operand++) {
                if (FrameRequirements.isSlot(code.kind(instruction, operand))) {
                    resolveBase(instruction, opcode, operand);
                }
            }
        }
    }

    private void replaceCopy(int copy) {
        ValueType type = TYPES[code.id(copy, 2)];
        int result = code.id(copy, 0);
        int source = code.id(copy, 1);
        if (code.kind(copy, 0) == MachineCode.Kind.SPILLED) {
            inserter.store(type, source, base(result), offset(result));
        } else if (code.kind(copy, 1) == MachineCode.Kind.SPILLED) {
            inserter.load(type, result, base(source), offset(source));
        } else if (code.kind(copy, 1) == MachineCode.Kind.SLOT) {
            inserter.add(result, base(source), offset(source));
        } else {
            inserter.copy(type, result, source);
        }
        code.remove(copy);
    }

    private void resolveBase(int instruction, MachineOpcode opcode, int operand) {
        int slot = code.id(instruction, operand);
        int constant = opcode.offsetOf(operand);
        int base = base(slot);
        long offset = offset(slot) + code.value(instruction, constant);
        if (!opcode.fits(constant, offset)) {
            if (inserter.isAddition(opcode)) {
                inserter.add(resultOf(instruction), base, offset);
                code.remove(instruction);
                return;
            }
            offset = inserter.rebase(opcode, constant, base, offset);
            base = machine.scratch();
        }
        code.set(instruction, operand, MachineCode.Kind.REGISTER, base);
        code.set(instruction, constant, MachineCode.Kind.IMMEDIATE, offset);
    }

    private int resultOf(int instruction) {
        int operand = 0;
        while (!Constraint.isDef(code.constraint(instruction, operand))) {
            operand++;
        }
        return code.id(instruction, operand);
    }

    private boolean usesFramePointer(int slot) {
        return function.abi.hasDynamicStack && function.slots.kind(slot) != StackSlots.Kind.OUTGOING;
    }

    private int base(int slot) {
        return usesFramePointer(slot) ? machine.framePointer() : machine.stackPointer();
    }

    private long offset(int slot) {
        long offset = function.slots.offset(slot);
        if (usesFramePointer(slot)) {
            return offset - function.frame.framePointerOffset;
        }
        return function.slots.kind(slot) == StackSlots.Kind.OUTGOING ? offset : offset + function.frame.bytes;
    }
}
