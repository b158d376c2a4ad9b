package dev.inlay.internal.machine;

import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.machine.code.SymbolPool;

/** Recognises the instructions that may be moved, shared or repeated. */
public final class Purity {
    private Purity() {}

    /** Whether an instruction needs no input, and can give its one result anywhere without disturbing anything. */
    public static boolean isConstant(Machine machine, MachineCode code, int instruction) {
        int count = code.operandCount(instruction);
        if (count == 0 || code.constraint(instruction, 0) != Constraint.DEF) {
            return false;
        }
        for (int index = 1; index < count; index++) {
            if (code.isVirtual(instruction, index)) {
                return false;
            }
        }
        int number = code.opcode(instruction);
        if (Pseudo.is(number)) {
            return number == Pseudo.UNDEF || (number == Pseudo.COPY && isZero(machine, code.id(instruction, 1)));
        }
        MachineOpcode opcode = machine.opcode(number);
        return opcode.cost() < machine.isa().keptConstantCost()
                && isPure(machine, code, instruction, false)
                && (!opcode.writesFlags() || opcode.keepingFlags() != null);
    }

    /**
     * Whether an instruction has one result, which depends on its virtual inputs alone, and changes nothing else but
     * perhaps the flags.
     *
     * @param readsInvariant whether the memory that it reads, if any, never changes and cannot fault
     */
    public static boolean isPure(Machine machine, MachineCode code, int instruction, boolean readsInvariant) {
        if (Pseudo.is(code.opcode(instruction))
                || code.operandCount(instruction) == 0
                || !code.isVirtual(instruction, 0)
                || !Constraint.isDef(code.constraint(instruction, 0))
                || code.site(instruction) != null) {
            return false;
        }
        boolean readsPool = false;
        for (int index = 1; index < code.operandCount(instruction); index++) {
            if (Constraint.isDef(code.constraint(instruction, index)) || !isSteady(machine, code, instruction, index)) {
                return false;
            }
            if (code.kind(instruction, index) == MachineCode.Kind.SYMBOL) {
                int symbol = SymbolPool.symbolOf(code.value(instruction, index));
                readsPool = code.function.symbols.kind(symbol) == SymbolPool.Kind.POOL;
            }
        }
        MachineOpcode opcode = machine.opcode(code.opcode(instruction));
        return opcode.flow() == MachineOpcode.Flow.NEXT
                && !opcode.hasEffects()
                && !opcode.calls()
                && !opcode.readsFlags()
                && (readsPool || readsInvariant || !opcode.readsMemory())
                && (opcode.clobbers() == RegisterSet.EMPTY || !opcode.clobbers().intersects(machine.allocatable()));
    }

    /** Whether an input means the same throughout the function. */
    private static boolean isSteady(Machine machine, MachineCode code, int instruction, int index) {
        int id = code.id(instruction, index);
        return switch (code.kind(instruction, index)) {
            case REGISTER -> Register.isVirtual(id) || isZero(machine, id);
            case SLOT -> code.function.slots.kind(id) != StackSlots.Kind.OUTGOING;
            default -> true;
        };
    }

    private static boolean isZero(Machine machine, int register) {
        return machine.banks().get(Register.bank(register)).zero() == register;
    }
}
