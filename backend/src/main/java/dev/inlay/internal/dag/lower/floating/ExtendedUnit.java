package dev.inlay.internal.dag.lower.floating;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;
import java.util.Arrays;

/** Runs the operations on 80-bit floats, which take their operands from stack slots and leave their results there. */
final class ExtendedUnit {
    private static final int SLOT_BYTES = 16;

    private final LoweringContext context;
    private final Memory memory;

    /** The function's three slots, which all its operations share. */
    private final int[] slots = new int[3];

    ExtendedUnit(LoweringContext context, Memory memory) {
        this.context = context;
        this.memory = memory;
    }

    void begin() {
        Arrays.fill(slots, NONE);
    }

    boolean isPresent() {
        return context.covers(Op.EXTENDED_ADD, ValueType.VOID);
    }

    /** Applies an operation to one or two values of a type; {@code second} may be {@link Dag#NONE}. */
    int apply(Op op, Type result, Type source, int first, int second) {
        if (!context.covers(op, ValueType.VOID)) {
            throw context.error("target " + context.machine.name() + " has no arithmetic on " + Type.FP80);
        }
        int access = context.temporaryAccess(SLOT_BYTES);
        memory.store(source, first, slot(1), access);
        if (second != NONE) {
            memory.store(source, second, slot(2), access);
        }
        context.build.effect(op, ValueType.VOID, 0, slot(0), slot(1), second == NONE ? NONE : slot(2));
        return memory.load(result, slot(0), access);
    }

    private int slot(int index) {
        if (slots[index] == NONE) {
            slots[index] = context.temporary(SLOT_BYTES);
        }
        return slots[index];
    }
}
