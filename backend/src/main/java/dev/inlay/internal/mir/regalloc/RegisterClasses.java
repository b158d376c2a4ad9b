package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;

/**
 * Fixes a register for each operand that is in a class, a pair or a list, so that no other step need know of those. It
 * reads a trial assignment that ignored them, and departs from that as little as it can.
 *
 * <pre>
 * %2, %3 = load.pair %1   ->   %2{r4}, %3{r5} = load.pair %1
 * </pre>
 */
final class RegisterClasses {
    private static final int NONE = -1;
    private static final int IMPOSSIBLE = 1 << 16;

    // The cost of a register to an operand, in halves of a move.
    private static final int CHOSEN_BEFORE = -1;
    private static final int FREE = 2;
    private static final int UNSAVED = 3;
    private static final int TAKEN = 6;

    private final Machine machine;
    private final MachineCode code;
    private final RegisterFile registers;
    private final SlotIndexes positions;
    private final InterferenceMatrix interference;
    private final LiveBundles bundles;
    private final LiveIntervals intervals;

    /** By bundle, the register that its last such operand got. */
    private final IntList lastChoices = new IntList();

    /** By operand of the instruction in hand, its register if that is fixed or has been chosen. */
    private final IntList choices = new IntList();

    private int instruction;

    RegisterClasses(Allocation allocation) {
        machine = allocation.machine;
        code = allocation.code;
        registers = allocation.registers;
        positions = allocation.positions;
        interference = allocation.interference;
        bundles = allocation.bundles;
        intervals = allocation.intervals;
    }

    void fix(IntList instructions) {
        lastChoices.reset(code.registerLimit(), Register.NONE);
        for (int index = 0; index < instructions.size(); index++) {
            instruction = instructions.get(index);
            choices.clear();
            for (int operand = 0; operand < code.operandCount(instruction); operand++) {
                int constraint = code.constraint(instruction, operand);
                choices.add(
                        Constraint.place(constraint) == Constraint.FIXED
                                ? Constraint.argument(constraint)
                                : Register.NONE);
            }
            if (!chooseFrom(0)) {
                throw OutOfRegisters.at(machine, code, instruction);
            }
        }
    }

    /** Fixes the operands from this one on. Classes may overlap, so the cheapest choice may have to be taken back. */
    private boolean chooseFrom(int first) {
        MachineOpcode opcode = opcode();
        if (first == opcode.operandCount()) {
            return true;
        }
        if (opcode.follows(first) != NONE || (opcode.within(first) == -1 && follower(first) == NONE)) {
            return chooseFrom(first + 1);
        }
        int[] order = registers.order(bankOf(first));
        int[] ranked = new int[order.length];
        for (int place = 0; place < order.length; place++) {
            ranked[place] = costOfList(first, order[place]) * Register.BANK_SIZE + place;
        }
        Arrays.sort(ranked);
        for (int rank : ranked) {
            if (rank / Register.BANK_SIZE >= IMPOSSIBLE / 2) {
                break;
            }
            choose(first, order[rank & Register.BANK_SIZE - 1]);
            if (chooseFrom(first + 1)) {
                commit(first);
                return true;
            }
            choose(first, Register.NONE);
        }
        return false;
    }

    private void choose(int first, int register) {
        for (int operand = first, step = 0; operand != NONE; operand = follower(operand), step++) {
            choices.set(operand, register == Register.NONE ? register : register + step);
        }
    }

    private void commit(int first) {
        for (int operand = first; operand != NONE; operand = follower(operand)) {
            code.setConstraint(
                    instruction,
                    operand,
                    code.constraint(instruction, operand) | Constraint.fixed(choices.get(operand)));
            if (code.isVirtual(instruction, operand)) {
                lastChoices.set(bundles.of(code.id(instruction, operand)), choices.get(operand));
            }
        }
    }

    private int costOfList(int first, int start) {
        int cost = 0;
        for (int operand = first, register = start; operand != NONE; operand = follower(operand), register++) {
            if (Register.bank(register) != Register.bank(start) || !isPossible(operand, register)) {
                return IMPOSSIBLE;
            }
            cost += costOf(operand, register);
        }
        return cost;
    }

    private boolean isPossible(int operand, int register) {
        MachineOpcode opcode = opcode();
        boolean possible = (opcode.within(operand) & RegisterFile.bit(register)) != 0
                && registers.isUsable(register)
                && !opcode.clobbers().contains(register);
        for (int other = 0; possible && other < choices.size(); other++) {
            possible = choices.get(other) != register
                    || !((isRead(operand) && isRead(other)) || (writer(operand) != NONE && writer(other) != NONE));
        }
        return possible;
    }

    private int costOf(int operand, int register) {
        int written = writer(operand);
        int value = code.id(instruction, written == NONE ? operand : written);
        int bundle = Register.isVirtual(value) ? bundles.of(value) : LiveBundles.NONE;
        int position = positions.of(instruction) + (written == NONE ? SlotIndexes.READ : SlotIndexes.WRITE);
        int cost = registers.needsSaving(register) ? UNSAVED : FREE;
        if (!interference.isFree(register, position, position + 1)) {
            boolean own = !interference.isBlocked(register, position, false)
                    && intervals.bundle(interference.holder(register, position)) == bundle;
            cost = own ? 0 : TAKEN;
        }
        return cost + (bundle != LiveBundles.NONE && lastChoices.get(bundle) == register ? CHOSEN_BEFORE : 0);
    }

    /** Whether an operand's register is in use while the inputs are read. */
    private boolean isRead(int operand) {
        int constraint = code.constraint(instruction, operand);
        return !Constraint.isDef(constraint) || Constraint.isEarly(constraint);
    }

    /** The result that overwrites an operand's register: itself, one that is tied to it, or none. */
    private int writer(int operand) {
        for (int result = 0; result < choices.size(); result++) {
            int constraint = code.constraint(instruction, result);
            boolean tied =
                    Constraint.place(constraint) == Constraint.TIED && Constraint.argument(constraint) == operand;
            if (Constraint.isDef(constraint) && (result == operand || tied)) {
                return result;
            }
        }
        return NONE;
    }

    private int follower(int operand) {
        for (int other = operand + 1; other < opcode().operandCount(); other++) {
            if (opcode().follows(other) == operand) {
                return other;
            }
        }
        return NONE;
    }

    private int bankOf(int operand) {
        int register = code.id(instruction, operand);
        return Register.isVirtual(register) ? registers.bank(code.type(register)) : Register.bank(register);
    }

    private MachineOpcode opcode() {
        return machine.opcode(code.opcode(instruction));
    }
}
