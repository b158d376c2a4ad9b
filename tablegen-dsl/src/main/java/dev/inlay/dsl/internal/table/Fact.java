package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Something that the target can do under some features, found from its patterns when it was built.
 *
 * @param opcode the instruction that does it, or {@link Table#NONE}
 * @param guards conditions on a constant, which they read as operand 0
 */
public record Fact(long features, int opcode, Value[] guards) implements Row {
    /** The question that a list of facts answers. The cheapest answer comes first. */
    public enum Topic {
        COVERS,
        BRANCHES_ON,
        SELECTS_ON,
        /** A float constant that needs no load. */
        CONSTANT,
        /** A constant as an operation's last operand. */
        IMMEDIATE,
        /** A load from a base, an offset and, unless the detail is 0, an index shifted by one less than the detail. */
        ADDRESS,
        /** The opcode for a plain copy, load, store, addition of a constant, jump or nop. */
        ROLE,
        /** The detail is 0, and the condition is an {@code i32} compared with zero. */
        SELECTS_ON_NONZERO;

        public int key(Op op, ValueType type, ValueType source) {
            return key(op, type, source, 0);
        }

        public int key(Op op, ValueType type, ValueType source, int detail) {
            return (ordinal() << DETAIL_BITS | detail) << STATE_KEY_BITS | State.key(op, type, source);
        }
    }

    private static final int DETAIL_BITS = 6;
    private static final int STATE_KEY_BITS = 20;

    public static Fact[] readAll(RowReader in) {
        List<Fact> facts = new ArrayList<>();
        while (in.take(Tag.HOLDS)) {
            facts.add(new Fact(in.wide(Tag.REQUIRES, 0), in.number(Tag.BY, Table.NONE), Value.readAll(in, Tag.GUARD)));
        }
        return facts.toArray(new Fact[facts.size()]);
    }

    /** The question that a key asks, for people to read. */
    public static String describe(int key) {
        int question = key >>> STATE_KEY_BITS;
        int detail = question & (1 << DETAIL_BITS) - 1;
        String topic = Topic.values()[question >>> DETAIL_BITS].name().toLowerCase(Locale.ROOT);
        return topic + " " + State.describe(key & (1 << STATE_KEY_BITS) - 1)
                + (detail == 0 ? "" : ", detail " + detail);
    }

    public boolean isEnabled(long enabled) {
        return (features & ~enabled) == 0;
    }

    @Override
    public void write(RowWriter out) {
        out.tag(Tag.HOLDS)
                .number(Tag.REQUIRES, features, 0)
                .number(Tag.BY, opcode, Table.NONE)
                .each(Tag.GUARD, guards);
    }
}
