package dev.inlay.internal.mir.regalloc;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;

/**
 * Turns moves that happen at once into copies in an order that overwrites nothing too early.
 *
 * <pre>
 * (r0, r1, r2) = (r1, r0, r0)   ->   r2 = r0; r0 = r1; r1 = r2
 * </pre>
 */
final class ParallelMove {
    private static final int NONE = -1;

    private final Machine machine;
    private final MachineCode code;
    private final RegisterFile registers;
    private final VirtualRegisters values;
    private final InterferenceMatrix interference;
    private final LocationMap locations;
    private final Moves moves;

    private final IntList members = new IntList();
    private final IntList sources = new IntList();

    // By location.
    private final IntList readers = new IntList();
    private final IntList writers = new IntList();

    /** The registers that the moves in hand name, by bank. */
    private final long[] named = new long[Register.MAX_BANKS];

    // By type: slots for breaking a cycle, and for the contents of a borrowed register.
    private final int[] cycleSlots = new int[ValueType.values().length];
    private final int[] borrowSlots = new int[cycleSlots.length];

    private int anchor;
    private int position;

    ParallelMove(Allocation allocation) {
        machine = allocation.machine;
        code = allocation.code;
        registers = allocation.registers;
        values = allocation.values;
        interference = allocation.interference;
        locations = allocation.locations;
        moves = allocation.moves;
    }

    void reset() {
        Arrays.fill(cycleSlots, NONE);
        Arrays.fill(borrowSlots, NONE);
        Arrays.fill(named, 0);
        members.clear();
        sources.clear();
        readers.reset(LocationMap.FIRST_SLOT + code.function.slots.count(), 0);
        writers.reset(readers.size(), NONE);
    }

    void add(int move) {
        int from = moves.source(move);
        int to = moves.destination(move);
        boolean undefined = LocationMap.isConstant(from) && code.opcode(values.definition(~from)) == Pseudo.UNDEF;
        if (undefined || writers.get(to) != NONE) {
            return;
        }
        writers.set(to, members.size());
        members.add(move);
        sources.add(from);
        name(from);
        name(to);
        if (!LocationMap.isConstant(from)) {
            readers.set(from, readers.get(from) + 1);
        }
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    int size() {
        return members.size();
    }

    int destination(int member) {
        return moves.destination(members.get(member));
    }

    /** Emits the moves added since the last call, which lead into a position. */
    void emitBefore(int instruction, int into) {
        anchor = instruction;
        position = into;
        // Copies between registers come last, so that one can merge with the instruction that follows.
        for (int member = 0; member < size(); member++) {
            if (!LocationMap.isRegister(sources.get(member)) || !LocationMap.isRegister(destination(member))) {
                emitChain(member);
            }
        }
        for (int member = 0; member < size(); member++) {
            emitChain(member);
        }
        for (int member = 0; member < size(); member++) {
            if (writers.get(destination(member)) != NONE) {
                emitCycle(member);
            }
        }
        members.clear();
        sources.clear();
        Arrays.fill(named, 0);
    }

    /** Emits a move if nothing still reads its destination, then the move that it was holding up, and so on. */
    private void emitChain(int first) {
        int member = first;
        while (member != NONE && writers.get(destination(member)) != NONE && readers.get(destination(member)) == 0) {
            int from = sources.get(member);
            emit(from, destination(member), members.get(member));
            writers.set(destination(member), NONE);
            if (LocationMap.isConstant(from) || from >= readers.size()) {
                return;
            }
            readers.set(from, readers.get(from) - 1);
            member = writers.get(from);
        }
    }

    private void emitCycle(int member) {
        int from = sources.get(member);
        ValueType type = moves.type(members.get(member));
        int aside = freeRegister(type);
        if (aside == Register.NONE) {
            aside = slot(cycleSlots, type);
        }
        name(aside);
        emit(from, aside, members.get(member));
        sources.set(member, aside);
        readers.set(from, 0);
        if (aside < readers.size()) {
            readers.set(aside, 1);
        }
        emitChain(writers.get(from));
    }

    private void emit(int from, int to, int move) {
        ValueType type = moves.type(move);
        int value = moves.value(move);
        if (LocationMap.isRegister(from) || LocationMap.isRegister(to)) {
            emitOne(from, to, type, value);
            return;
        }
        int through = freeRegister(type);
        boolean borrowed = through == Register.NONE;
        ValueType whole = machine.banks().get(registers.bank(type)).whole(code.function.options.features);
        if (borrowed) {
            through = registers.order(registers.bank(type))[0];
            emitOne(through, slot(borrowSlots, whole), whole, Register.NONE);
        }
        emitOne(from, through, type, value);
        emitOne(through, to, type, value);
        if (borrowed) {
            emitOne(slot(borrowSlots, whole), through, whole, Register.NONE);
        }
    }

    private void emitOne(int from, int to, ValueType type, int value) {
        int instruction;
        if (LocationMap.isConstant(from)) {
            int definition = values.definition(~from);
            instruction = code.duplicate(definition);
            code.set(instruction, 0, MachineCode.Kind.REGISTER, to);
            if (code.opcode(definition) == Pseudo.COPY && code.operandCount(definition) == 2) {
                code.add(MachineCode.Kind.IMMEDIATE, type.ordinal());
            }
        } else {
            int slot = Math.max(from, to);
            instruction = code.create(Pseudo.COPY);
            addOperand(to, Constraint.DEF);
            addOperand(from, Constraint.REGISTER);
            code.add(
                    MachineCode.Kind.IMMEDIATE, (LocationMap.isSlot(slot) ? locations.slotType(slot) : type).ordinal());
        }
        code.setMovedValue(instruction, value);
        code.insertBefore(anchor, instruction);
        if (LocationMap.isRegister(to)) {
            registers.write(to);
        }
    }

    private void addOperand(int location, int constraint) {
        if (LocationMap.isSlot(location)) {
            code.add(MachineCode.Kind.SPILLED, location - LocationMap.FIRST_SLOT, constraint);
        } else {
            code.add(MachineCode.Kind.REGISTER, location, constraint);
        }
    }

    /** A register that holds nothing here and needs no saving, or {@link Register#NONE}. */
    private int freeRegister(ValueType type) {
        int bank = registers.bank(type);
        for (int register : registers.order(bank)) {
            if ((named[bank] & RegisterFile.bit(register)) == 0
                    && !registers.needsSaving(register)
                    && interference.isFree(register, position, position + 1)) {
                return register;
            }
        }
        return Register.NONE;
    }

    private int slot(int[] byType, ValueType type) {
        if (byType[type.ordinal()] == NONE) {
            byType[type.ordinal()] = locations.newSlot(type);
        }
        return byType[type.ordinal()];
    }

    private void name(int location) {
        if (LocationMap.isRegister(location)) {
            named[Register.bank(location)] |= RegisterFile.bit(location);
        }
    }
}
