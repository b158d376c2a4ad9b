package dev.inlay.internal.dag.lower.atomic;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;

/** The memory that is exchanged to update a value: the value itself, or the aligned word around a narrow one. */
final class Cell {
    /** The integer type of the whole cell. */
    final Type type;

    final int address;

    /** Whether the target's own instructions reach it. */
    final boolean inline;

    private final DagBuilder build;
    private final int valueBits;
    private int shift = NONE;

    Cell(LoweringContext context, Type value, int valueAddress, boolean inline) {
        this.build = context.build;
        this.inline = inline;
        this.valueBits = value.bits();
        boolean narrow = inline && valueBits < Integer.SIZE;
        this.type = narrow ? Type.I32 : value;
        this.address = narrow ? build.withConstant(Op.AND, valueAddress, -Integer.BYTES) : valueAddress;
        if (narrow) {
            int place = build.withConstant(Op.AND, build.resize(valueAddress, ValueType.I32, false), Integer.BYTES - 1);
            if (context.machine.bigEndian()) {
                place = build.withConstant(Op.XOR, place, Integer.BYTES - valueBits / Byte.SIZE);
            }
            shift = build.withConstant(Op.MUL, place, Byte.SIZE);
        }
    }

    boolean isWhole() {
        return shift == NONE;
    }

    int valueIn(int contents) {
        return isWhole() ? contents : build.binary(Op.LSHR, contents, shift);
    }

    /** The contents with the value replaced. */
    int with(int contents, int value) {
        if (isWhole()) {
            return value;
        }
        int mask = build.binary(Op.SHL, build.constant(ValueType.I32, (1L << valueBits) - 1), shift);
        int others = build.binary(Op.AND, contents, build.withConstant(Op.XOR, mask, -1));
        return build.binary(Op.OR, others, build.binary(Op.SHL, build.extendInPlace(value, valueBits, false), shift));
    }
}
