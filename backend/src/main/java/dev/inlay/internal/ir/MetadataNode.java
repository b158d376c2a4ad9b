package dev.inlay.internal.ir;

import dev.inlay.internal.support.IntList;
import java.util.List;

/**
 * A metadata node: {@code kind} is such as {@code DILocation}, or empty for a tuple, which needs no labels. Each value is
 * a String, a Long, a {@link Reference}, a node, or {@link #OTHER}.
 */
public record MetadataNode(String kind, List<String> labels, List<Object> values) {
    /** A reference to a numbered node. */
    public record Reference(int id) {}

    /** A value that nothing needs. */
    public static final Object OTHER = new Object();

    public static final MetadataNode MISSING = new MetadataNode("", List.of(), List.of());

    public Object field(String label) {
        int index = labels.indexOf(label);
        return index < 0 ? OTHER : values.get(index);
    }

    public String string(String label) {
        return field(label) instanceof String text ? text : "";
    }

    public int number(String label) {
        return field(label) instanceof Long number ? (int) Math.max(0, Math.min(number, Integer.MAX_VALUE)) : 0;
    }

    public long integer(String label) {
        return field(label) instanceof Long number ? number : 0;
    }

    public boolean isSet(String label) {
        return field(label).equals("true") || integer(label) != 0;
    }

    public int reference(String label) {
        return field(label) instanceof Reference reference ? reference.id : DebugInfo.NONE;
    }

    public Object item(int index) {
        return index < values.size() ? values.get(index) : OTHER;
    }

    /** The weights of a {@code !prof} node; none if it is of another kind. */
    public int[] branchWeights() {
        IntList weights = new IntList();
        for (Object value : "branch_weights".equals(item(0)) ? values : List.of()) {
            if (value instanceof Long weight) {
                weights.add((int) Math.min(weight & 0xFFFFFFFFL, Integer.MAX_VALUE));
            }
        }
        return weights.toArray();
    }
}
