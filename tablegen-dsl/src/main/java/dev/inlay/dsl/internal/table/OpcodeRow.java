package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import java.util.ArrayList;
import java.util.List;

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
    public static final int SYMBOL_WITHOUT_OFFSET = 1 << 6;

    /** The tag of each trait, from the lowest bit up. */
    private static final Tag[] TRAITS = {
        Tag.CALLS,
        Tag.READS_FLAGS,
        Tag.WRITES_FLAGS,
        Tag.READS_MEMORY,
        Tag.HAS_EFFECTS,
        Tag.LABEL_FROM_END,
        Tag.SYMBOL_WITHOUT_OFFSET
    };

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
     * @param within the registers of its class, or none if any of the bank will do
     * @param follows the operand whose register comes directly before this one's
     * @param offset the constant operand that is added to this base
     * @param fits whether the value, given as operand 0, can be encoded; for a condition, the opposite one
     * @param decode the value whose field, as an unsigned number, is given as operand 0; the literal 0 if that is unknown
     */
    public record Operand(
            Role role,
            ValueType type,
            int fixed,
            int tied,
            int[] within,
            int follows,
            int offset,
            int commutes,
            Value fits,
            Value decode)
            implements Row {
        @Override
        public void write(RowWriter out) {
            out.tag(Tag.TAKES).constant(role).constant(type);
            out.number(Tag.FIXED, fixed, Table.NONE).number(Tag.TIED_TO, tied, Table.NONE);
            out.numbers(Tag.WITHIN, within).number(Tag.FOLLOWS, follows, Table.NONE);
            out.number(Tag.OFFSET_BY, offset, Table.NONE).number(Tag.COMMUTES_WITH, commutes, Table.NONE);
            out.value(Tag.FITS, fits, 1);
            if (decode.kind() != Value.Kind.OPERAND) {
                out.tag(Tag.DECODED_AS).row(decode);
            }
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
        /** Takes the opcode's place, with the same operands. Its sources are the features that it needs besides. */
        public static final int REPLACEMENT = -5;

        /** Accesses memory at the base alone, and has the sum of the base and the offset as one more result. */
        public static final int POST_INDEXED = -6;

        /** Makes the same access, and has its address as one more result. */
        public static final int PRE_INDEXED = -7;

        /** The tag of each of those constants, from -1 down. */
        private static final Tag[] RELATIONS = {
            Tag.LONGER, Tag.INVERSE, Tag.KEEPING_FLAGS, Tag.UNTIED, Tag.REPLACEMENT, Tag.POST_INDEXED, Tag.PRE_INDEXED
        };

        private static Link read(RowReader in) {
            int opcode = in.number();
            int index = 0;
            while (index < RELATIONS.length && !in.take(RELATIONS[index])) {
                index++;
            }
            return new Link(index < RELATIONS.length ? ~index : in.number(Tag.LOADING), opcode, in.numbers(Tag.FROM));
        }

        @Override
        public void write(RowWriter out) {
            out.number(Tag.TWIN, opcode);
            if (relation < 0) {
                out.tag(RELATIONS[~relation]);
            } else {
                out.number(Tag.LOADING, relation);
            }
            out.numbers(Tag.FROM, sources);
        }
    }

    private static final Value FIELD_ITSELF = Value.of(Value.Kind.OPERAND, 0);
    private static final Role[] ROLES = Role.values();

    public static OpcodeRow read(RowReader in) {
        return new OpcodeRow(
                in.text(Tag.NAMED),
                in.number(Tag.COST),
                in.wide(Tag.REQUIRES, 0),
                in.take(Tag.FLOW) ? Op.of(in.number()) : Op.NOP,
                readTraits(in),
                in.numbers(Tag.CLOBBERS),
                readOperands(in),
                readLinks(in),
                Layout.readAll(in),
                Piece.readAll(in));
    }

    private static int readTraits(RowReader in) {
        int traits = 0;
        for (int bit = 0; bit < TRAITS.length; bit++) {
            traits |= in.take(TRAITS[bit]) ? 1 << bit : 0;
        }
        return traits;
    }

    private static Operand[] readOperands(RowReader in) {
        List<Operand> operands = new ArrayList<>();
        while (in.take(Tag.TAKES)) {
            operands.add(new Operand(
                    ROLES[in.number()],
                    in.type(),
                    in.number(Tag.FIXED, Table.NONE),
                    in.number(Tag.TIED_TO, Table.NONE),
                    in.numbers(Tag.WITHIN),
                    in.number(Tag.FOLLOWS, Table.NONE),
                    in.number(Tag.OFFSET_BY, Table.NONE),
                    in.number(Tag.COMMUTES_WITH, Table.NONE),
                    in.value(Tag.FITS, 1),
                    in.take(Tag.DECODED_AS) ? Value.read(in) : FIELD_ITSELF));
        }
        return operands.toArray(new Operand[operands.size()]);
    }

    private static Link[] readLinks(RowReader in) {
        List<Link> links = new ArrayList<>();
        while (in.take(Tag.TWIN)) {
            links.add(Link.read(in));
        }
        return links.toArray(new Link[links.size()]);
    }

    @Override
    public void write(RowWriter out) {
        out.text(Tag.NAMED, name).number(Tag.COST, cost).number(Tag.REQUIRES, features, 0);
        if (flow != Op.NOP) {
            out.tag(Tag.FLOW).constant(flow);
        }
        for (int left = traits; left != 0; left &= left - 1) {
            out.tag(TRAITS[Integer.numberOfTrailingZeros(left)]);
        }
        out.numbers(Tag.CLOBBERS, clobbers).each(operands).each(links).each(layouts);
        out.group(line -> line.each(text));
    }
}
