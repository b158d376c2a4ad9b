package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;

/** An intrinsic. Its match finds the arguments in the slots from 1 up, and has an output for each result. */
public record IntrinsicRow(int match, Parameter[] parameters) implements Row {
    /** A register, or a constant within a range. */
    public record Parameter(ValueType type, boolean constant, long least, long greatest) implements Row {
        @Override
        public void write(RowWriter out) {
            out.constant(type).flag(constant).number(least).number(greatest);
        }
    }

    public static IntrinsicRow read(RowReader in) {
        int match = in.number();
        Parameter[] parameters = new Parameter[in.number()];
        for (int index = 0; index < parameters.length; index++) {
            parameters[index] = new Parameter(in.type(), in.flag(), in.wide(), in.wide());
        }
        return new IntrinsicRow(match, parameters);
    }

    @Override
    public void write(RowWriter out) {
        out.number(match).rows(parameters);
    }
}
