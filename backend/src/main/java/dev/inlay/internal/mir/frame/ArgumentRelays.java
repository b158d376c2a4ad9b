package dev.inlay.internal.mir.frame;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Keeps an argument readable before the prologue although the entry block overwrites its register, as it does with the
 * result of an early return. The copy into a saved register then goes by way of a free one.
 */
final class ArgumentRelays {
    private final Machine machine;
    private final FrameLayout frame;
    private final BitSet taken = new BitSet();
    private final BitSet overwritten = new BitSet();

    /** The copies into free registers. Each stands directly before the copy that it feeds. */
    final IntList inserted = new IntList();

    ArgumentRelays(Machine machine, FrameLayout frame) {
        this.machine = machine;
        this.frame = frame;
    }

    /** Tells whether any copy needed a relay and found one. */
    boolean insert(MachineCode code) {
        inserted.clear();
        taken.clear();
        overwritten.clear();
        for (int at = code.last(Blocks.ENTRY); at != MachineCode.NONE; at = code.previous(at)) {
            mark(code, at, false, taken);
        }
        for (int at = code.last(Blocks.ENTRY); at != MachineCode.NONE; at = code.previous(at)) {
            if (FramelessCode.isRegisterCopy(code, at)
                    && frame.saves(code.id(at, 0))
                    && overwritten.get(code.id(at, 1))) {
                relay(code, at);
            }
            mark(code, at, true, overwritten);
        }
        return !inserted.isEmpty();
    }

    void undo(MachineCode code) {
        for (int index = 0; index < inserted.size(); index++) {
            int relay = inserted.get(index);
            code.set(code.next(relay), 1, MachineCode.Kind.REGISTER, code.id(relay, 1));
            code.remove(relay);
        }
    }

    private void relay(MachineCode code, int copy) {
        int[] order = machine.banks().get(Register.bank(code.id(copy, 0))).allocationOrder();
        // The allocator prefers the first, so the last are the least likely to be overwritten in turn.
        for (int index = order.length - 1; index >= 0; index--) {
            int register = order[index];
            if (!taken.get(register)
                    && !frame.mustPreserve(code.function, register)
                    && !code.function.options.reserved.contains(register)) {
                int relay = code.duplicate(copy);
                code.set(relay, 0, MachineCode.Kind.REGISTER, register);
                code.set(copy, 1, MachineCode.Kind.REGISTER, register);
                code.insertBefore(copy, relay);
                inserted.add(relay);
                taken.set(register);
                return;
            }
        }
    }

    private static void mark(MachineCode code, int instruction, boolean onlyResults, BitSet registers) {
        for (int operand = 0; operand < code.operandCount(instruction); operand++) {
            if (code.kind(instruction, operand) == MachineCode.Kind.REGISTER
                    && (!onlyResults || Constraint.isDef(code.constraint(instruction, operand)))) {
                registers.set(code.id(instruction, operand));
            }
        }
    }
}
