package dev.inlay.internal.object.emit;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.util.ArrayList;
import java.util.List;

/** One function's stack map records: where each recorded value is, now that registers and slots are known. */
final class FrameMap {
    private static final int REGISTER = 1;
    private static final int DIRECT = 2;
    private static final int INDIRECT = 3;
    private static final int CONSTANT = 4;
    private static final int CONSTANT_INDEX = 5;

    private static final int MAX_LOCATIONS = 0xffff;
    private static final long DYNAMIC_SIZE = -1;

    /** The bytes of a record's id and offset, which come before {@link Entry#rest}. */
    private static final int ENTRY_HEAD = 12;

    final List<Entry> entries = new ArrayList<>();

    /** The frame's size without any return address that the call pushed. */
    final long stackSize;

    private final Machine machine;
    private final int owner;

    FrameMap(Machine machine, int owner, MachineFunction function) {
        this.machine = machine;
        this.owner = owner;
        int pushed =
                machine.returnAddress() == Register.NONE ? machine.pointer().bytes() : 0;
        stackSize = function.abi.hasDynamicStack ? DYNAMIC_SIZE : function.frame.bytes - pushed;
    }

    /** Adds a site's record, and gives the label that the caller defines where the record points. */
    Symbol add(MachineCode code, int instruction, Site site, StackMapRecord record) {
        if (record.locationCount() > MAX_LOCATIONS) {
            throw new CompileError(
                    record.position,
                    "a stack map record holds at most " + MAX_LOCATIONS + " locations, but this one needs "
                            + record.locationCount());
        }
        Entry entry = new Entry(record, Symbol.label(owner, "site", entries.size()));
        int firstOperand = code.operandCount(instruction) - site.useCount() - site.resultCount();
        entry.word(0, 2);
        entry.word(record.locationCount(), 2);
        for (int location = 0; location < record.locationCount(); location++) {
            if (record.isConstant(location)) {
                entry.constant(record.constant(location));
            } else if (record.isObject(location)) {
                entry.object(DIRECT, code, instruction, firstOperand + record.siteOperand(location), 0);
            } else if (record.slotOffset(location) >= 0) {
                int operand = firstOperand + record.siteOperand(location);
                entry.object(INDIRECT, code, instruction, operand, record.slotOffset(location));
            } else {
                entry.operand(code, instruction, firstOperand + record.siteOperand(location), record.bytes(location));
            }
        }
        entry.liveOuts(record.liveOuts);
        entries.add(entry);
        return entry.label;
    }

    /** One record, encoded as far as one function can. */
    final class Entry {
        final long id;
        final Symbol label;
        final ByteSink rest = new ByteSink();

        private final int position;

        /** Pairs of an offset in {@link #rest} and the constant whose index belongs there. */
        private final LongList longConstants = new LongList();

        private Entry(StackMapRecord record, Symbol label) {
            this.label = label;
            id = record.id;
            position = record.position;
        }

        /** Enters the constants that need more than 32 bits into their table's pool. */
        void numberLongConstants(LongIntMap indexes, LongList pool) {
            for (int pair = 0; pair < longConstants.size(); pair += 2) {
                long value = longConstants.get(pair + 1);
                int index = indexes.get(value, pool.size());
                if (index == pool.size()) {
                    indexes.put(value, index);
                    pool.add(value);
                }
                rest.setWord((int) longConstants.get(pair), index, 4, machine.bigEndian());
            }
        }

        private void operand(MachineCode code, int instruction, int operand, int bytes) {
            int id = code.id(instruction, operand);
            switch (code.kind(instruction, operand)) {
                case REGISTER -> location(REGISTER, bytes, machine.dwarfNumber(id), 0);
                case SPILLED -> slot(INDIRECT, bytes, code.function, id, 0);
                case SLOT -> slot(DIRECT, machine.pointer().bytes(), code.function, id, 0);
                case IMMEDIATE -> constant(code.value(instruction, operand));
                case SYMBOL, BLOCK -> throw new IllegalStateException("a stack map cannot hold a symbol");
            }
        }

        /** A place in a stack object, whose address is a slot's, or else in a register. */
        private void object(int kind, MachineCode code, int instruction, int address, long inside) {
            int id = code.id(instruction, address);
            if (code.kind(instruction, address) == MachineCode.Kind.SLOT) {
                slot(kind, machine.pointer().bytes(), code.function, id, inside);
            } else {
                location(kind, machine.pointer().bytes(), machine.dwarfNumber(id), Math.toIntExact(inside));
            }
        }

        private void slot(int kind, int bytes, MachineFunction function, int slot, long inside) {
            int base = machine.stackPointer();
            long offset = function.slots.offset(slot) + inside;
            if (function.slots.kind(slot) != StackSlots.Kind.OUTGOING) {
                base = function.abi.hasDynamicStack ? machine.framePointer() : base;
                offset += function.abi.hasDynamicStack ? -function.frame.framePointerOffset : function.frame.bytes;
            }
            if (offset != (int) offset) {
                throw new CompileError(position, "this frame is too large for a stack map to describe");
            }
            location(kind, bytes, machine.dwarfNumber(base), (int) offset);
        }

        private void constant(long value) {
            boolean small = value == (int) value;
            location(small ? CONSTANT : CONSTANT_INDEX, Long.BYTES, 0, (int) value);
            if (!small) {
                longConstants.add(rest.size() - 4);
                longConstants.add(value);
            }
        }

        private void location(int kind, int bytes, int register, int offset) {
            word(kind, 1);
            word(0, 1);
            word(bytes, 2);
            word(register, 2);
            word(0, 2);
            word(offset, 4);
        }

        /** Lists the registers by their DWARF numbers, between two runs of padding. */
        private void liveOuts(RegisterSet registers) {
            IntList sorted = new IntList();
            for (int register = registers.next(0); register != Register.NONE; register = registers.next(register + 1)) {
                int bytes =
                        machine.banks().get(Register.bank(register)).widest().bytes();
                sorted.add(machine.dwarfNumber(register) << Byte.SIZE | bytes);
            }
            sorted.sort();
            align();
            word(0, 2);
            word(sorted.size(), 2);
            for (int index = 0; index < sorted.size(); index++) {
                word(sorted.get(index) >> Byte.SIZE, 2);
                word(0, 1);
                word(sorted.get(index), 1);
            }
            align();
        }

        private void align() {
            rest.fill(0, -(ENTRY_HEAD + rest.size()) & Long.BYTES - 1);
        }

        private void word(long value, int width) {
            rest.putWord(value, width, machine.bigEndian());
        }
    }
}
