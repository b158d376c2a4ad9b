package dev.inlay.internal.tools.simulate;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.LongIntMap;
import java.util.Arrays;

/** The values of a simulation: the registers, then the constants and temporaries of the instructions met so far. */
final class Slots {
    /** The slots that each register has, the lowest bits first. */
    final int wordsPerRegister;

    long[] values;

    private final LongIntMap constants = new LongIntMap();
    private int count;

    Slots(Machine machine) {
        wordsPerRegister =
                machine.banks().stream().mapToInt(bank -> wordsOf(bank)).max().orElseThrow();
        count = Register.FIRST_VIRTUAL * wordsPerRegister;
        values = new long[2 * count];
    }

    static int wordsOf(ValueType type) {
        return Math.max(1, type.bytes() / Long.BYTES);
    }

    /** A register is as wide as any feature makes it. */
    static int wordsOf(Bank bank) {
        return wordsOf(bank.whole(-1));
    }

    int ofRegister(int register) {
        return register * wordsPerRegister;
    }

    int fresh(int words) {
        count += words;
        values = count > values.length ? Arrays.copyOf(values, 2 * count) : values;
        return count - words;
    }

    int constant(long value) {
        int slot = constants.get(value, -1);
        if (slot < 0) {
            slot = fresh(1);
            values[slot] = value;
            constants.put(value, slot);
        }
        return slot;
    }

    /** A value's lanes, as {@link Semantics} holds them. */
    static long[] lanes(long[] slots, int slot, ValueType type) {
        long[] lanes = new long[type.lanes()];
        for (int lane = 0, bit = 0; lane < lanes.length; lane++, bit += type.laneBits()) {
            lanes[lane] = Semantics.wrap(slots[slot + bit / Long.SIZE] >>> bit, type);
        }
        return lanes;
    }

    static void setLanes(long[] slots, int slot, ValueType type, long[] lanes) {
        Arrays.fill(slots, slot, slot + wordsOf(type), 0);
        for (int lane = 0, bit = 0; lane < lanes.length; lane++, bit += type.laneBits()) {
            slots[slot + bit / Long.SIZE] |= Semantics.unsigned(lanes[lane], type) << bit;
        }
    }
}
