package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;

/**
 * Exchanges the inputs of two-address instructions, so that the one overwritten is one that needs no copy.
 *
 * <pre>
 * s = x + old  (s overwrites x)   ->   s = old + x  (s overwrites old)
 * use x                                use x
 * </pre>
 */
final class Commuter {
    private final Machine machine;
    private final MachineCode code;
    private final Loops loops;
    private final SlotIndexes positions;
    private final VirtualRegisters values;

    /** For each value, the one at the head of the chain of ties that leads to it. */
    private final IntList heads = new IntList();

    /** For each value, a phi that it leads to through a chain of ties. */
    private final IntList tails = new IntList();

    Commuter(Allocation allocation) {
        machine = allocation.machine;
        code = allocation.code;
        loops = code.function.loops;
        positions = allocation.positions;
        values = allocation.values;
    }

    void run() {
        heads.reset(values.limit(), Register.NONE);
        tails.reset(values.limit(), Register.NONE);
        for (int position = positions.limit() - SlotIndexes.STEP; position >= 0; position -= SlotIndexes.STEP) {
            int instruction = positions.instruction(position);
            int tied = tiedInput(instruction);
            if (tied > 0) {
                int other = partner(instruction, tied);
                tails.set(code.id(instruction, tied), tail(code.id(instruction, 0)));
                tails.set(code.id(instruction, other), tail(code.id(instruction, 0)));
            }
        }
        for (int position = 0; position < positions.limit(); position += SlotIndexes.STEP) {
            int instruction = positions.instruction(position);
            int tied = tiedInput(instruction);
            if (tied > 0) {
                choose(instruction, tied, partner(instruction, tied));
            }
        }
    }

    private void choose(int instruction, int tied, int other) {
        int overwritten = code.id(instruction, tied);
        int kept = code.id(instruction, other);
        if (kept != overwritten && merit(instruction, kept) > merit(instruction, overwritten)) {
            code.set(instruction, tied, MachineCode.Kind.REGISTER, kept);
            code.set(instruction, other, MachineCode.Kind.REGISTER, overwritten);
        }
        heads.set(code.id(instruction, 0), head(code.id(instruction, tied)));
    }

    /** An input is good to overwrite if it dies here, and better if that closes a loop's cycle through a phi. A constant is made anew. */
    private int merit(int instruction, int input) {
        int definition = values.definition(input);
        boolean dies = definition != MachineCode.NONE
                && values.lastRead(input) == positions.of(instruction)
                && loops.loopOf(code.block(definition)) == loops.loopOf(code.block(instruction));
        return (values.isConstant(input) ? 1 : dies ? 4 : 0)
                + 2 * (head(input) == tail(code.id(instruction, 0)) ? 1 : 0);
    }

    private int head(int value) {
        return heads.get(value) == Register.NONE ? value : heads.get(value);
    }

    private int tail(int value) {
        return values.fedPhi(value) == Register.NONE ? tails.get(value) : values.fedPhi(value);
    }

    /** The index of the value that the first result overwrites, or 0. */
    private int tiedInput(int instruction) {
        if (!code.mayHavePlace(instruction, Constraint.TIED)
                || Pseudo.is(code.opcode(instruction))
                || Constraint.place(code.constraint(instruction, 0)) != Constraint.TIED
                || code.site(instruction) != null) {
            return 0;
        }
        int input = Constraint.argument(code.constraint(instruction, 0));
        return code.isVirtual(instruction, input) ? input : 0;
    }

    /** The input that may change places with the tied one; that one itself if there is none. */
    private int partner(int instruction, int tied) {
        int other = machine.opcode(code.opcode(instruction)).commutesWith(tied);
        return other >= 0 && code.isVirtual(instruction, other) ? other : tied;
    }
}
