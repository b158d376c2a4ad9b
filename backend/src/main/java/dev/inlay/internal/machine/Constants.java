package dev.inlay.internal.machine;

import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Constraint;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.code.Register;
import dev.inlay.internal.code.Symbols;

/** Recognises the instructions that give the same result wherever they stand. */
public final class Constants {
    private Constants() {}

    /** Whether an instruction needs no input, has one result, and can run anywhere without disturbing anything. */
    public static boolean isRecomputable(Machine machine, Code code, int instruction) {
        int number = code.opcode(instruction);
        if (code.operandCount(instruction) == 0
                || code.constraint(instruction, 0) != Constraint.DEF
                || code.site(instruction) != null) {
            return false;
        }
        boolean readsPool = false;
        for (int index = 1; index < code.operandCount(instruction); index++) {
            Code.Kind kind = code.kind(instruction, index);
            if (kind == Code.Kind.REGISTER && !isZero(machine, code.id(instruction, index))) {
                return false;
            }
            if (kind == Code.Kind.SYMBOL) {
                int symbol = Symbols.symbolOf(code.value(instruction, index));
                readsPool = code.routine.symbols.kind(symbol) == Symbols.Kind.POOL;
            }
        }
        if (Pseudo.is(number)) {
            return number == Pseudo.UNDEF || number == Pseudo.COPY;
        }
        Opcode opcode = machine.opcode(number);
        return opcode.flow() == Opcode.Flow.NEXT
                && !opcode.hasEffects()
                && !opcode.calls()
                && !opcode.readsFlags()
                && opcode.clobbers().isEmpty()
                && (readsPool || !opcode.readsMemory())
                && (!opcode.writesFlags() || opcode.keepingFlags() != null);
    }

    /** Whether a register is one that always reads as zero. */
    public static boolean isZero(Machine machine, int register) {
        return !Register.isVirtual(register)
                && machine.banks().get(Register.bank(register)).zero() == register;
    }
}
