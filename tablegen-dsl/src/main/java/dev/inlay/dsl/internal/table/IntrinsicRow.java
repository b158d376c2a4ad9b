package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import java.util.ArrayList;
import java.util.List;

/** An intrinsic. Its match finds the arguments in the slots from 1 up, and has an output for each result. */
public record IntrinsicRow(String name, int match, Parameter[] parameters) implements Row {
    /** A register, or a constant within a range. */
    public record Parameter(ValueType type, boolean constant, long least, long greatest) implements Row {
        @Override
        public void write(RowWriter out) {
            out.tag(Tag.PARAMETER).constant(type).flag(Tag.CONSTANT, constant);
            out.number(Tag.AT_LEAST, least, Long.MIN_VALUE).number(Tag.AT_MOST, greatest, Long.MAX_VALUE);
        }
    }

    public static IntrinsicRow read(RowReader in) {
        return new IntrinsicRow(in.text(Tag.INTRINSIC), in.number(Tag.SELECTED_AS), readParameters(in));
    }

    private static Parameter[] readParameters(RowReader in) {
        List<Parameter> parameters = new ArrayList<>();
        while (in.take(Tag.PARAMETER)) {
            parameters.add(new Parameter(
                    in.type(),
                    in.take(Tag.CONSTANT),
                    in.wide(Tag.AT_LEAST, Long.MIN_VALUE),
                    in.wide(Tag.AT_MOST, Long.MAX_VALUE)));
        }
        return parameters.toArray(new Parameter[parameters.size()]);
    }

    @Override
    public void write(RowWriter out) {
        out.text(Tag.INTRINSIC, name).number(Tag.SELECTED_AS, match).each(parameters);
    }
}
