package dev.inlay.internal.driver.requests;

import dev.inlay.internal.ir.Function;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.support.CompileError;

/** Refuses selected code in which a convention or an instruction needs a register that a feature reserves. */
public final class ReservedRegisters {
    private ReservedRegisters() {}

    public static void check(Function function, Machine machine, MachineCode code) {
        RegisterSet reserved = code.function.options.reserved;
        if (reserved.isEmpty()) {
            return;
        }
        RegisterSet needed =
                code.function.abi.needsFramePointer ? RegisterSet.of(machine.framePointer()) : RegisterSet.EMPTY;
        for (int block = 0; block < code.function.blocks.count(); block++) {
            for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
                // What the user's own assembly does with the register is what it was reserved for.
                needed = code.opcode(at) == Pseudo.INLINE_ASM ? needed : needed.union(neededBy(machine, code, at));
            }
        }
        int register = reserved.minus(reserved.minus(needed)).next(0);
        if (register != Register.NONE) {
            String name = machine.banks().get(Register.bank(register)).text(register, machine.pointer());
            throw new CompileError(
                    function.position(), function + " needs the register " + name + ", which is reserved");
        }
    }

    private static RegisterSet neededBy(Machine machine, MachineCode code, int instruction) {
        MachineOpcode opcode = Pseudo.is(code.opcode(instruction)) ? null : machine.opcode(code.opcode(instruction));
        RegisterSet needed = opcode == null || opcode.calls() ? RegisterSet.EMPTY : opcode.clobbers();
        for (int operand = 0; operand < code.operandCount(instruction); operand++) {
            int constraint = code.constraint(instruction, operand);
            if (Constraint.place(constraint) == Constraint.FIXED) {
                needed = needed.union(RegisterSet.of(Constraint.argument(constraint)));
            }
        }
        return needed;
    }
}
