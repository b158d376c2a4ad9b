package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.MetadataNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gives the records of debug information the kinds and labels that they have in text. */
final class DebugRecords {
    /** A kind of node, with a label and a mark for each operand of its record after the first. */
    private record Shape(String kind, List<String> labels, String marks) {}

    private static final int EXPRESSION = 29;
    private static final int ENUMERATOR = 14;
    private static final int BASIC_TYPE = 15;
    private static final int DERIVED_TYPE = 17;
    private static final int COMPOSITE_TYPE = 18;
    private static final int NAMESPACE = 24;
    private static final int STRING_TYPE = 41;

    private static final String TYPE = "tag !name !file line !scope !baseType ?size align ?offset flags";

    private static final Map<Integer, Shape> SHAPES = Map.ofEntries(
            shape(MetadataScope.LOCATION, "DILocation", "line column ^scope !inlinedAt"),
            shape(13, "DISubrange", "!count !lowerBound !upperBound !stride"),
            shape(ENUMERATOR, "DIEnumerator", "- !name"),
            shape(BASIC_TYPE, "DIBasicType", "tag !name ?size - encoding flags"),
            shape(16, "DIFile", "!filename !directory"),
            shape(DERIVED_TYPE, "DIDerivedType", TYPE + " !extraData"),
            shape(
                    COMPOSITE_TYPE,
                    "DICompositeType",
                    TYPE
                            + " !elements - !vtableHolder !templateParams - !discriminator !dataLocation !associated !allocated"),
            shape(19, "DISubroutineType", "flags !types"),
            shape(
                    20,
                    "DICompileUnit",
                    "language !file !producer - - - - emissionKind !enums !retainedTypes - !globals !imports"),
            shape(
                    21,
                    "DISubprogram",
                    "!scope !name !linkageName !file line !type scopeLine !containingType spFlags virtualIndex flags - !templateParams !declaration !retainedNodes"),
            shape(22, "DILexicalBlock", "!scope !file line column"),
            shape(23, "DILexicalBlockFile", "!scope !file"),
            shape(NAMESPACE, "DINamespace", "!scope !name"),
            shape(25, "DITemplateTypeParameter", "!name !type"),
            shape(26, "DITemplateValueParameter", "tag !name !type - !value"),
            shape(
                    27,
                    "DIGlobalVariable",
                    "!scope !name !linkageName !file line !type isLocal isDefinition !declaration !templateParams align"),
            shape(28, "DILocalVariable", "!scope !name !file line !type arg flags align"),
            shape(31, "DIImportedEntity", "tag !scope !entity line !name !file"),
            shape(32, "DIModule", "!file !scope !name"),
            shape(37, "DIGlobalVariableExpression", "!var !expr"),
            shape(STRING_TYPE, "DIStringType", "tag !name - - - ?size - encoding"));

    private DebugRecords() {}

    static MetadataNode decode(BitRecord record, MetadataScope scope) {
        if (record.code == EXPRESSION) {
            List<Object> words = new ArrayList<>();
            for (int index = 1; index < record.size(); index++) {
                words.add(record.get(index));
            }
            return new MetadataNode("DIExpression", List.of(), words);
        }
        Shape shape = SHAPES.get(record.code);
        if (shape == null) {
            return MetadataNode.MISSING;
        }
        long first = record.optional(0);
        boolean sizesAreNodes = (first & (record.code == COMPOSITE_TYPE ? 4 : 2)) != 0;
        List<Object> values = new ArrayList<>(shape.labels.size());
        for (int index = 0; index < shape.marks.length(); index++) {
            long operand = record.optional(index + 1);
            char mark = shape.marks.charAt(index);
            boolean refers = mark == '!' || mark == '^' || (mark == '?' && sizesAreNodes);
            values.add(refers ? scope.value(mark == '^' ? operand : operand - 1) : (Object) operand);
        }
        // These two keep a field among the bits of the first operand.
        if (record.code == ENUMERATOR) {
            long value = BitRecord.signed(record.optional(3));
            long spare = (first & 2) != 0 ? 0 : Math.max(0, Long.SIZE - record.optional(1));
            return new MetadataNode(
                    shape.kind,
                    List.of("name", "value", "isUnsigned"),
                    List.of(values.get(1), value << spare >> spare, first & 2));
        } else if (record.code == NAMESPACE) {
            return new MetadataNode(
                    shape.kind,
                    List.of("scope", "name", "exportSymbols"),
                    List.of(values.get(0), values.get(1), first & 2));
        }
        return new MetadataNode(shape.kind, shape.labels, values);
    }

    /**
     * A field that starts with {@code !} is a node's number plus one, one with {@code ^} its plain number, and one with
     * {@code ?} was a plain value before LLVM 21. A dash is an operand that nothing needs.
     */
    private static Map.Entry<Integer, Shape> shape(int code, String kind, String fields) {
        List<String> labels = new ArrayList<>();
        StringBuilder marks = new StringBuilder();
        for (String field : fields.split(" ", -1)) {
            marks.append(field.charAt(0));
            labels.add((Character.isLetter(field.charAt(0)) ? field : field.substring(1)).intern());
        }
        return Map.entry(code, new Shape(kind, labels, marks.toString()));
    }
}
