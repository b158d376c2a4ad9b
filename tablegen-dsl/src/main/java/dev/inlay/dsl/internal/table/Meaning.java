package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an opcode does, in terms of its operands.
 *
 * @param result the operand that receives the value, or {@link Table#NONE}
 * @param condition the flags condition that receives it instead, or {@link Table#NONE}
 * @param guards what must hold of the operands
 */
public record Meaning(int result, int condition, Value[] guards, Tree tree) implements Row {
    /** A generic operation on subtrees; or, if {@code op} is null, the instruction's operand with that number. A {@code RESULT} is the flags condition with that number. */
    public record Tree(@Nullable Op op, ValueType type, long number, Tree[] operands) implements Row {
        public static Tree read(RowReader in) {
            int op = in.number();
            ValueType type = in.type();
            long number = in.wide();
            Tree[] operands = new Tree[in.number()];
            for (int index = 0; index < operands.length; index++) {
                operands[index] = read(in);
            }
            return new Tree(op == Table.NONE ? null : Op.of(op), type, number, operands);
        }

        @Override
        public void write(RowWriter out) {
            out.number(op == null ? Table.NONE : op.ordinal())
                    .constant(type)
                    .number(number)
                    .rows(operands);
        }
    }

    public static List<Meaning> readAll(RowReader in) {
        List<Meaning> meanings = new ArrayList<>();
        for (int left = in.number(); left > 0; left--) {
            meanings.add(new Meaning(in.number(), in.number(), Value.readAll(in, Tag.GUARD), Tree.read(in)));
        }
        return meanings;
    }

    @Override
    public void write(RowWriter out) {
        out.number(result).number(condition).each(Tag.GUARD, guards).row(tree);
    }
}
