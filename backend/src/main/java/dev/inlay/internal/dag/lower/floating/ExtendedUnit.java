package dev.inlay.internal.dag.lower.floating;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;
import java.util.Arrays;

/**
 * Runs the operations on 80-bit floats, which take their operands from stack slots and leave their results there. A
 * value that is still in a slot of the same block is used from there, and never passes through integer registers.
 */
final class ExtendedUnit {
    private static final int SLOT_BYTES = 16;
    private static final int SLOTS = 8;

    private final LoweringContext context;
    private final Memory memory;
    /** The function's slots, which all its operations share. */
    private final int[] slots = new int[SLOTS];
    /** For each slot, the pack of the 80-bit float in it, or {@link Dag#NONE}. */
    private final int[] contents = new int[SLOTS];

    private final int[] lastUses = new int[SLOTS];
    private int clock;
    private int block;
    private int lastEffect;

    ExtendedUnit(LoweringContext context, Memory memory) {
        this.context = context;
        this.memory = memory;
    }

    void begin() {
        Arrays.fill(slots, NONE);
        block = NONE;
        clock = 0;
    }

    boolean isPresent() {
        return context.covers(Op.EXTENDED_ADD, ValueType.VOID);
    }

    /** Applies an operation to one or two values of a type; {@code second} may be {@link Dag#NONE}. */
    int apply(Op op, Type result, Type source, int first, int second) {
        if (!context.covers(op, ValueType.VOID)) {
            throw context.error("target " + context.machine.name() + " has no arithmetic on " + Type.FP80);
        }
        // After a second return from a call, the slots hold what later code has left there.
        if (block != context.build.block() || hasCalledSince(lastEffect)) {
            block = context.build.block();
            Arrays.fill(contents, NONE);
            Arrays.fill(lastUses, 0);
        }
        int left = slotWith(source, first);
        int right = second == NONE ? NONE : slotWith(source, second);
        int to = take();
        lastEffect = context.build.effect(op, ValueType.VOID, 0, slots[to], left, right);
        int value = memory.load(result, slots[to], context.temporaryAccess(SLOT_BYTES));
        contents[to] = result == Type.FP80 ? value : NONE;
        return value;
    }

    private boolean hasCalledSince(int effect) {
        for (int node = context.dag.next(effect); node != NONE; node = context.dag.next(node)) {
            if (context.dag.site(node) != null) {
                return true;
            }
        }
        return false;
    }

    private int slotWith(Type type, int value) {
        for (int index = 0; type == Type.FP80 && index < SLOTS; index++) {
            if (contents[index] == value) {
                lastUses[index] = ++clock;
                return slots[index];
            }
        }
        int index = take();
        memory.store(type, value, slots[index], context.temporaryAccess(SLOT_BYTES));
        contents[index] = type == Type.FP80 ? value : NONE;
        return slots[index];
    }

    /** The slot that has gone unused for longest. */
    private int take() {
        int oldest = 0;
        for (int index = 1; index < SLOTS; index++) {
            oldest = lastUses[index] < lastUses[oldest] ? index : oldest;
        }
        if (slots[oldest] == NONE) {
            slots[oldest] = context.temporary(SLOT_BYTES);
        }
        lastUses[oldest] = ++clock;
        return oldest;
    }
}
