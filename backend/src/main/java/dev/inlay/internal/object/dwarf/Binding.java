package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import org.jspecify.annotations.Nullable;

/**
 * What a piece of a variable is: a location or a value, written in DWARF except for the virtual registers that it reads.
 * Each of those is filled in wherever it then is.
 */
final class Binding {
    /** No more registers than this go into one. */
    static final int MOST_REGISTERS = 4;

    final int[] registers;

    /** What to show where one of the registers is lost. */
    @Nullable
    Binding alternative;

    /** Its place among the function's bindings. */
    int number;

    private final byte[] bytes;

    /** Where each register's contents are pushed; empty if the piece is just the one register. */
    private final int[] holes;

    /** The size of the value, if the piece is just a register. */
    private final int valueBytes;

    private Binding(int[] registers, byte[] bytes, int[] holes, int valueBytes) {
        this.registers = registers;
        this.bytes = bytes;
        this.holes = holes;
        this.valueBytes = valueBytes;
    }

    static Binding inRegister(int register, int valueBytes) {
        return new Binding(new int[] {register}, SourceVariable.NOWHERE, new int[0], valueBytes);
    }

    static Binding computed(ByteSink bytes, IntList registers, IntList holes) {
        return new Binding(registers.toArray(), bytes.toArray(), holes.toArray(), 0);
    }

    /** Writes what tells it from other bindings. */
    void identify(ByteSink out) {
        out.put(registers.length);
        for (int index = 0; index < registers.length; index++) {
            Leb128.putUnsigned(out, registers[index]);
            Leb128.putUnsigned(out, holes.length == 0 ? 0 : holes[index] + 1);
        }
        out.put(valueBytes);
        out.put(bytes.length);
        out.put(bytes);
        if (alternative != null) {
            alternative.identify(out);
        }
    }

    /** @param places where each register is, as {@link RegisterContents} numbers them */
    void write(ByteSink out, int[] places, Machine machine, MachineCode code) {
        int copied = 0;
        for (int index = 0; index < registers.length; index++) {
            int place = places[index];
            boolean direct = holes.length == 0;
            int size = direct ? valueBytes : code.type(registers[index]).bytes();
            if (!direct) {
                out.put(bytes, copied, holes[index] - copied);
                copied = holes[index];
            }
            if (place >= RegisterContents.FIRST_SLOT) {
                StackSlots slots = code.function.slots;
                int slot = place - RegisterContents.FIRST_SLOT;
                DwarfExpression.frameAddress(
                        out, slots.offset(slot) + (machine.bigEndian() ? slots.size(slot) - size : 0));
                if (!direct) {
                    out.put(DebugExpression.DEREFERENCE_SIZE);
                    out.put(size);
                }
            } else if (direct) {
                DwarfExpression.register(out, machine.dwarfNumber(place));
            } else {
                DwarfExpression.contents(out, machine.dwarfNumber(place));
            }
        }
        out.put(bytes, copied, bytes.length - copied);
    }
}
