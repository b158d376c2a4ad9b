package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;

/** Where an operand of a selected instruction comes from. */
public record Supply(Kind kind, ValueType type, Value value) implements Row {
    /** What the value means. */
    public enum Kind {
        /** The index of a register leaf, which is read as the type. */
        LEAF,
        /** The index of a compound leaf, which gives any number of operands. */
        PARTS,
        /** The index of a new register of the type, which the instruction writes. */
        FRESH,
        /** The index of a register that an earlier step wrote. */
        EARLIER,
        PHYSICAL,
        /** A constant of the type, which is itself selected into a register. */
        SELECTED,
        IMMEDIATE,
        SYMBOL,
        /** Nothing: the operand is the root's target. */
        LABEL
    }

    private static final Kind[] KINDS = Kind.values();

    public static Supply of(Kind kind, ValueType type, int index) {
        return new Supply(kind, type, Value.literal(index));
    }

    public int index() {
        return (int) value.number();
    }

    static Supply[] readAll(RowReader in) {
        Supply[] sources = new Supply[in.number()];
        for (int index = 0; index < sources.length; index++) {
            sources[index] = new Supply(KINDS[in.number()], in.type(), Value.read(in));
        }
        return sources;
    }

    @Override
    public void write(RowWriter out) {
        out.constant(kind).constant(type).row(value);
    }
}
