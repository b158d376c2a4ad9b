package dev.inlay.dsl.internal.table;

import java.util.ArrayList;
import java.util.List;

/** A number that is computed while matching, printing or encoding. Conditions give 0 or 1. */
public record Value(Kind kind, long number, Value[] arguments) implements Row {
    /** Where a value comes from, and so what its number means. A slot holds one node of the tree being matched. */
    public enum Kind {
        LITERAL,
        /** The generated expression with this number, applied to the arguments. */
        CALL,
        /** The argument, after the first, that the first one numbers. */
        CHOICE,
        /** Whether the argument is this number. */
        EQUAL,
        /** The instruction's operand with this index. */
        OPERAND,
        /** The payload of the node in this slot. */
        PAYLOAD,
        /** The symbol in this slot, displaced by the argument. */
        DISPLACED,
        /** The flags condition that the leaf with this index yields. */
        CONDITION,
        /** Whether the node in this slot is also in the slot that the argument numbers. */
        SAME,
        /** Whether the register of the node in this slot comes straight from an instruction. */
        WRITTEN,
        /** The bits of the node in this slot that are known to be zero, with those above its type. */
        ZEROS,
        /** The alignment of the access in this slot. */
        ALIGNMENT,
        /** What the atomic access in this slot must order: a sum of {@link #ACQUIRES}, {@link #RELEASES} and {@link #SEQUENTIAL}. */
        ORDERING,
        /** Whether the code is position independent. */
        PIC,
        /** Whether the feature with this index is on. */
        ENABLED
    }

    public static final int ACQUIRES = 1;
    public static final int RELEASES = 2;
    public static final int SEQUENTIAL = 4;
    public static final int ALL_ORDERS = ACQUIRES | RELEASES | SEQUENTIAL;

    private static final Kind[] KINDS = Kind.values();
    private static final Value[] NO_VALUES = {};

    public static Value of(Kind kind, long number, Value... arguments) {
        return new Value(kind, number, arguments);
    }

    public static Value literal(long number) {
        return new Value(Kind.LITERAL, number, NO_VALUES);
    }

    public static Value read(RowReader in) {
        if (!in.seesConstant()) {
            return literal(in.wide());
        }
        Kind kind = KINDS[in.number()];
        long number = in.wide();
        if (!hasArguments(kind)) {
            return new Value(kind, number, NO_VALUES);
        }
        Value value = new Value(kind, number, readAll(in, Tag.WITH));
        in.expect(Tag.END);
        return value;
    }

    public static Value[] readAll(RowReader in, Tag tag) {
        if (!in.sees(tag)) {
            return NO_VALUES;
        }
        List<Value> values = new ArrayList<>();
        while (in.take(tag)) {
            values.add(read(in));
        }
        return values.toArray(new Value[values.size()]);
    }

    private static boolean hasArguments(Kind kind) {
        return kind == Kind.CALL
                || kind == Kind.CHOICE
                || kind == Kind.EQUAL
                || kind == Kind.DISPLACED
                || kind == Kind.SAME;
    }

    @Override
    public void write(RowWriter out) {
        if (kind == Kind.LITERAL) {
            out.number(number);
            return;
        }
        out.constant(kind)
                .number(
                        kind == Kind.CALL ? Tag.Unit.EXPRESSION : kind == Kind.EQUAL ? Tag.Unit.NUMBER : Tag.Unit.INDEX,
                        number);
        if (hasArguments(kind)) {
            for (Value argument : arguments) {
                out.tag(Tag.WITH).row(argument);
            }
            out.tag(Tag.END);
        }
    }
}
