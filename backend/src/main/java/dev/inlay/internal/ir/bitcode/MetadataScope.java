package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The metadata of the module, or that which only one function has. Records name nodes by numbers, of which a function's
 * follow the module's. The model needs <em>ids</em> that differ between functions too, so each scope has a range of its own.
 */
final class MetadataScope {
    static final int LOCATION = 7;

    private static final int VALUE = 2;
    private static final int TUPLE = 3;
    private static final int NAME = 4;
    private static final int DISTINCT_TUPLE = 5;
    private static final int KIND = 6;
    private static final int NAMED = 10;
    private static final int STRINGS = 35;
    private static final int GLOBAL_ATTACHMENT = 36;
    private static final int INDEX_OFFSET = 38;
    private static final int INDEX = 39;
    private static final int ARGUMENT_LIST = 46;

    /** The records that name a list of nodes, by that name; and those that attach nodes to globals. */
    final Map<String, BitRecord> named = new HashMap<>();

    final List<BitRecord> attachments = new ArrayList<>();

    private final @Nullable MetadataScope outer;
    private final ConstantTable constants;
    private final int firstNumber;
    private final int firstId;

    /** Each is a string or a record. */
    private final List<Object> items = new ArrayList<>();

    MetadataScope(@Nullable MetadataScope outer, ConstantTable constants, int firstId) {
        this.outer = outer;
        this.constants = constants;
        this.firstNumber = outer == null ? 0 : outer.items.size();
        this.firstId = firstId;
    }

    int size() {
        return items.size();
    }

    /** Adds the strings and nodes of an open block. */
    void read(Bitstream block) {
        BitRecord record = block.record;
        String name = "";
        while (block.nextRecord()) {
            switch (record.code) {
                case STRINGS -> readStrings(block);
                case NAME -> name = record.text();
                case NAMED -> named.put(name, new BitRecord(record));
                case GLOBAL_ATTACHMENT -> attachments.add(new BitRecord(record));
                case KIND, INDEX_OFFSET, INDEX -> {}
                default -> items.add(new BitRecord(record));
            }
        }
    }

    /** The blob holds the strings' lengths, and from an offset on their characters. */
    private void readStrings(Bitstream block) {
        BitRecord record = block.record;
        int end = record.blobStart + record.blobLength;
        int at = record.blobStart + record.below(record.get(1), record.blobLength + 1L, "string at");
        Bitstream lengths = block.fork()
                .open(new Bitstream.Block(-1, 0, (long) record.blobStart * Byte.SIZE, (long) at * Byte.SIZE));
        for (long count = record.get(0); count > 0; count--) {
            int length = record.below(lengths.variable(6), end - at + 1L, "string of length");
            items.add(block.text(at, length));
            at += length;
        }
    }

    /** Adds a node that no record refers to, and gives its id. */
    int add(BitRecord node) {
        items.add(node);
        return firstId + items.size() - 1;
    }

    /** The id of the node with a number, or {@link DebugInfo#NONE}. */
    int idOf(long number) {
        if (number < 0 || number >= firstNumber + items.size()) {
            return DebugInfo.NONE;
        }
        return (int) (number < firstNumber ? number : number - firstNumber + firstId);
    }

    private @Nullable Object item(long number) {
        if (idOf(number) == DebugInfo.NONE) {
            return null;
        }
        return number < firstNumber
                ? Objects.requireNonNull(outer).item(number)
                : items.get((int) number - firstNumber);
    }

    /** What a number stands for as an operand of a node. */
    Object value(long number) {
        Object item = item(number);
        if (item instanceof BitRecord record && record.code != VALUE) {
            return new MetadataNode.Reference(idOf(number));
        } else if (constantOf(item) instanceof Constant.Int integer) {
            return integer.type() == Type.I1 ? Boolean.toString(integer.value() != 0) : (Object) integer.value();
        }
        return item instanceof String ? item : MetadataNode.OTHER;
    }

    private @Nullable Constant constantOf(@Nullable Object item) {
        return item instanceof BitRecord record && record.code == VALUE && constants.has(record.get(1))
                ? constants.callee(record.get(1), record)
                : null;
    }

    /** The numbers of the values that a debug record's operand wraps: one, a list of them, or none. */
    List<Object> valuesIn(long number) {
        if (!(item(number) instanceof BitRecord record) || (record.code != VALUE && record.code != ARGUMENT_LIST)) {
            return List.of();
        } else if (record.code == VALUE) {
            return List.of(record.get(1));
        }
        List<Object> found = new ArrayList<>();
        for (int index = 0; index < record.size(); index++) {
            if (!(item(record.get(index)) instanceof BitRecord value) || value.code != VALUE) {
                throw record.damaged("a list of arguments holds something that is no value");
            }
            found.add(value.get(1));
        }
        return found;
    }

    /** The constants in a tuple. */
    List<Constant> constantsIn(long number) {
        List<Constant> found = new ArrayList<>();
        if (item(number) instanceof BitRecord tuple && (tuple.code == TUPLE || tuple.code == DISTINCT_TUPLE)) {
            for (int index = 0; index < tuple.size(); index++) {
                if (item(tuple.get(index) - 1) instanceof BitRecord record && record.code == VALUE) {
                    found.add(constants.operand(record.get(1), record));
                }
            }
        }
        return found;
    }

    /** The node with one of this scope's ids. */
    MetadataNode node(int id) {
        return nodeAt((long) id - firstId + firstNumber);
    }

    MetadataNode nodeAt(long number) {
        if (!(item(number) instanceof BitRecord record)) {
            return MetadataNode.MISSING;
        } else if (record.code != TUPLE && record.code != DISTINCT_TUPLE) {
            return DebugRecords.decode(record, this);
        }
        List<Object> values = new ArrayList<>(record.size());
        for (int index = 0; index < record.size(); index++) {
            values.add(value(record.get(index) - 1));
        }
        return new MetadataNode("", List.of(), values);
    }
}
