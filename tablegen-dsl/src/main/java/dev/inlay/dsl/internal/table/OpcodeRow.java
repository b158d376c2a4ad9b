package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;

/**
 * Everything about one opcode.
 *
 * @param flow the operation by which it passes control on, or {@code NOP}
 * @param traits a sum of the constants here
 * @param layouts its encodings; the first that applies is used, and the last always applies
 */
public record OpcodeRow(
        String name,
        int cost,
        long features,
        Op flow,
        int traits,
        int[] clobbers,
        Operand[] operands,
        Link[] links,
        Layout[] layouts,
        Piece[] text)
        implements Row {

    public static final int CALLS = 1;
    public static final int READS_FLAGS = 1 << 1;
    public static final int WRITES_FLAGS = 1 << 2;
    public static final int READS_MEMORY = 1 << 3;
    public static final int HAS_EFFECTS = 1 << 4;
    public static final int LABEL_FROM_END = 1 << 5;

    /** What an operand is. */
    public enum Role {
        USE,
        DEF,
        EARLY_DEF,
        IMMEDIATE,
        CONDITION,
        SYMBOL,
        LABEL
    }

    /**
     * An operand. Indexes that do not apply are {@link Table#NONE}.
     *
     * @param offset the constant operand that is added to this base
     * @param fits whether the value, given as operand 0, can be encoded; for a condition, the opposite one
     * @param decode the value whose field, as an unsigned number, is given as operand 0; the literal 0 if that is unknown
     */
    public record Operand(
            Role role, ValueType type, int fixed, int tied, int offset, int commutes, Value fits, Value decode)
            implements Row {
        @Override
        public void write(RowWriter out) {
            out.constant(role)
                    .constant(type)
                    .number(fixed)
                    .number(tied)
                    .number(offset)
                    .number(commutes)
                    .row(fits)
                    .row(decode);
        }
    }

    /**
     * A twin of the opcode.
     *
     * @param relation one of the constants here, or the index of the input that the twin loads from memory
     * @param sources the operand that each of the twin's takes, or {@link Table#NONE}
     */
    public record Link(int relation, int opcode, int[] sources) implements Row {
        public static final int LONGER = -1;
        public static final int INVERSE = -2;
        public static final int KEEPING_FLAGS = -3;
        public static final int UNTIED = -4;

        @Override
        public void write(RowWriter out) {
            out.number(relation).number(opcode).numbers(sources);
        }
    }

    private static final Role[] ROLES = Role.values();

    public static OpcodeRow read(RowReader in) {
        return new OpcodeRow(
                in.text(),
                in.number(),
                in.wide(),
                Op.of(in.number()),
                in.number(),
                in.numbers(),
                readOperands(in),
                readLinks(in),
                Layout.readAll(in),
                Piece.readAll(in));
    }

    private static Operand[] readOperands(RowReader in) {
        Operand[] operands = new Operand[in.number()];
        for (int index = 0; index < operands.length; index++) {
            operands[index] = new Operand(
                    ROLES[in.number()],
                    in.type(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    Value.read(in),
                    Value.read(in));
        }
        return operands;
    }

    private static Link[] readLinks(RowReader in) {
        Link[] links = new Link[in.number()];
        for (int index = 0; index < links.length; index++) {
            links[index] = new Link(in.number(), in.number(), in.numbers());
        }
        return links;
    }

    @Override
    public void write(RowWriter out) {
        out.text(name)
                .number(cost)
                .number(features)
                .constant(flow)
                .number(traits)
                .numbers(clobbers);
        out.rows(operands).rows(links).rows(layouts).rows(text);
    }
}
