package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.source.MetadataNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gives the records of debug information the kinds and labels that they have in text. */
final class DebugRecords {
    /**
     * A kind of node, and a label for each operand of its record after the first. One that starts with {@code !} is a
     * node's number plus one, and one with {@code ^} its plain number. A dash is an operand that nothing needs.
     */
    private record Shape(String kind, List<String> fields) {
        Shape(String kind, String fields) {
            this(kind, List.of(fields.split(" ", -1)));
        }
    }

    private static final Map<Integer, Shape> SHAPES = Map.of(
            MetadataScope.LOCATION,
            new Shape("DILocation", "line column ^scope !inlinedAt"),
            16,
            new Shape("DIFile", "!filename !directory"),
            20,
            new Shape("DICompileUnit", "language !file !producer - - - - emissionKind"),
            21,
            new Shape("DISubprogram", "!scope !name !linkageName !file line - scopeLine"),
            22,
            new Shape("DILexicalBlock", "!scope !file line column"),
            23,
            new Shape("DILexicalBlockFile", "!scope !file"));

    private DebugRecords() {}

    static MetadataNode decode(BitRecord record, MetadataScope scope) {
        Shape shape = SHAPES.get(record.code);
        if (shape == null) {
            return MetadataNode.MISSING;
        }
        MetadataNode node = new MetadataNode(shape.kind, new ArrayList<>(), new ArrayList<>());
        for (int index = 0; index < shape.fields.size(); index++) {
            String field = shape.fields.get(index);
            long operand = record.optional(index + 1);
            boolean refers = field.startsWith("!") || field.startsWith("^");
            node.labels().add(refers ? field.substring(1) : field);
            node.values().add(refers ? scope.value(field.startsWith("!") ? operand - 1 : operand) : (Object) operand);
        }
        return node;
    }
}
