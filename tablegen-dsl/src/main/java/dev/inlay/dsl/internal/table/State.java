package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import java.util.Arrays;

/**
 * A state of the automaton. Its matches have passed every test of their shape. It then looks up the node in one slot:
 * an edge puts that node's operands in the next free slots and leads on, while {@code otherwise} is always followed,
 * since it serves the patterns that have a leaf there.
 *
 * @param keys the {@link #key}s of the edges, ascending
 * @param targets the state that each edge leads to
 */
public record State(int[] matches, int slot, int firstFree, int[] keys, int[] targets, int otherwise) implements Row {
    /** The most slots that a pattern may fill. */
    public static final int MAX_SLOTS = 32;

    private static final int TYPES = ValueType.values().length;

    /** All that an edge tests about a node. */
    public static int key(Op op, ValueType type, ValueType source) {
        return (op.ordinal() * TYPES + type.ordinal()) * TYPES + source.ordinal();
    }

    /** A key's operation, type and source type, for people to read. */
    public static String describe(int key) {
        ValueType type = ValueType.values()[key / TYPES % TYPES];
        ValueType source = ValueType.values()[key % TYPES];
        return Op.of(key / TYPES / TYPES) + "." + type + (source == type ? "" : "." + source);
    }

    /** One more than the highest key. */
    public static int keyLimit() {
        return Op.values().length * TYPES * TYPES;
    }

    public static State read(RowReader in) {
        int[] matches = in.numbers(Tag.TRY);
        int slot = in.number(Tag.LOOK_AT_SLOT, 0);
        int firstFree = in.number(Tag.OPERANDS_FROM_SLOT, 0);
        int[] keys = new int[in.remaining() / 4];
        int[] targets = new int[keys.length];
        int edges = 0;
        while (in.take(Tag.IF)) {
            keys[edges] = in.number();
            targets[edges++] = in.number(Tag.THEN);
        }
        return new State(
                matches,
                slot,
                firstFree,
                Arrays.copyOf(keys, edges),
                Arrays.copyOf(targets, edges),
                in.number(Tag.ALWAYS, Table.NONE));
    }

    @Override
    public void write(RowWriter out) {
        for (int match : matches) {
            out.group(line -> line.number(Tag.TRY, match));
        }
        if (keys.length > 0 || otherwise != Table.NONE) {
            out.group(line -> line.number(Tag.LOOK_AT_SLOT, slot).number(Tag.OPERANDS_FROM_SLOT, firstFree));
        }
        for (int index = 0; index < keys.length; index++) {
            int edge = index;
            out.group(line -> line.number(Tag.IF, keys[edge]).number(Tag.THEN, targets[edge]));
        }
        out.number(Tag.ALWAYS, otherwise, Table.NONE);
    }
}
