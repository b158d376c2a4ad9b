package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import java.util.ArrayList;
import java.util.List;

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

    static Supply[] readAll(RowReader in, Tag tag) {
        List<Supply> supplies = new ArrayList<>();
        while (in.take(tag)) {
            Kind kind = KINDS[in.number()];
            Value value = Value.read(in);
            supplies.add(new Supply(kind, in.seesConstant() ? in.type() : ValueType.VOID, value));
        }
        return supplies.toArray(new Supply[supplies.size()]);
    }

    @Override
    public void write(RowWriter out) {
        out.constant(kind);
        if (value.kind() != Value.Kind.LITERAL || kind == Kind.IMMEDIATE || kind == Kind.SELECTED) {
            out.row(value);
        } else {
            out.number(kind == Kind.PHYSICAL ? Tag.Unit.REGISTER : Tag.Unit.INDEX, value.number());
        }
        if (type != ValueType.VOID) {
            out.constant(type);
        }
    }
}
