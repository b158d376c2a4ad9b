package dev.inlay.internal.mir.frame;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins two loads, or two stores, that are neighbours in the code and in memory. It runs once offsets are final.
 *
 * <pre>
 * r0 = load [sp + 8]    ->   r0, r1 = load.pair [sp + 8]
 * r1 = load [sp + 16]
 * </pre>
 */
public final class LoadStorePairing {
    /** A plain load or store that has a paired form, with the places of its operands. */
    private record Single(MachineOpcode pair, int bytes, int alignment, int value, int base, int offset) {}

    private static final int PAIR_OFFSET = 3;

    private final @Nullable Single[] singles;
    private final Machine machine;
    private boolean any;

    public LoadStorePairing(Machine machine) {
        this.machine = machine;
        singles = new Single[machine.opcodeCount()];
        for (ValueType type : ValueType.values()) {
            MachineOpcode load = machine.serving(Role.LOAD_PAIR, type);
            MachineOpcode store = machine.serving(Role.STORE_PAIR, type);
            if (load != null) {
                learn(machine.loads(type, 0), load, type);
            }
            if (store != null) {
                learn(machine.stores(type, 0), store, type);
            }
        }
    }

    public void run(MachineCode code) {
        for (int block = 0; any && block < code.function.blocks.count(); block++) {
            int first = code.first(block);
            while (first != MachineCode.NONE) {
                int second = code.next(first);
                int after = second == MachineCode.NONE ? MachineCode.NONE : code.next(second);
                first = second != MachineCode.NONE && join(code, first, second) ? after : second;
            }
        }
    }

    private void learn(List<MachineOpcode> opcodes, MachineOpcode pair, ValueType type) {
        for (MachineOpcode opcode : opcodes) {
            int base = 0;
            while (opcode.offsetOf(base) < 0) {
                base++;
            }
            int offset = opcode.offsetOf(base);
            int value = 0;
            while (value == base || value == offset) {
                value++;
            }
            singles[opcode.number()] = new Single(
                    pair,
                    type.bytes(),
                    Objects.requireNonNull(machine.bank(type)).pairAlignment(),
                    value,
                    base,
                    offset);
            any = true;
        }
    }

    private boolean join(MachineCode code, int first, int second) {
        Single single = Pseudo.is(code.opcode(first)) ? null : singles[code.opcode(first)];
        if (single == null || code.opcode(second) != code.opcode(first)) {
            return false;
        }
        int base = code.id(first, single.base);
        long distance = code.value(second, single.offset) - code.value(first, single.offset);
        if (code.id(second, single.base) != base || Math.abs(distance) != single.bytes) {
            return false;
        }
        int value = code.id(first, single.value);
        boolean loads = Constraint.isDef(code.constraint(first, single.value));
        if (loads && (value == base || value == code.id(second, single.value))) {
            return false;
        }
        int lower = distance > 0 ? first : second;
        int upper = distance > 0 ? second : first;
        long offset = code.value(lower, single.offset);
        if (!single.pair.fits(PAIR_OFFSET, offset) || !Access.isPlain(code.access(first) | code.access(second))) {
            return false;
        }
        if (base != machine.stackPointer() && Access.alignment(code.access(lower)) < single.alignment) {
            return false;
        }
        if (single.pair.hasClasses()
                && !single.pair.admits(
                        new long[] {code.id(lower, single.value), code.id(upper, single.value), base, offset})) {
            return false;
        }
        int joined = code.createFor(single.pair.number(), first);
        code.add(MachineCode.Kind.REGISTER, code.id(lower, single.value), single.pair.constraint(0));
        code.add(MachineCode.Kind.REGISTER, code.id(upper, single.value), single.pair.constraint(1));
        code.addUse(base);
        code.add(MachineCode.Kind.IMMEDIATE, offset);
        code.insertBefore(first, joined);
        code.function.trail.notePair(joined, second);
        code.remove(first);
        code.remove(second);
        return true;
    }
}
