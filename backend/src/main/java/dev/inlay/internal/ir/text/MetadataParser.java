package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.DebugInfo;
import java.util.ArrayList;
import java.util.List;

/** Reads single metadata nodes on demand. It has a lexer of its own, so it can be used in the middle of other reading. */
final class MetadataParser {
    /** A reference to a numbered node. */
    record Reference(int id) {}

    /**
     * A node: {@code kind} is such as {@code DILocation}, or empty for a tuple. Each value is a String, a Long, a
     * Reference, a Node, or {@link #OTHER}; the labels are empty in a tuple.
     */
    record Node(String kind, List<String> labels, List<Object> values) {
        Object field(String label) {
            int index = labels.indexOf(label);
            return index < 0 ? OTHER : values.get(index);
        }

        String string(String label) {
            return field(label) instanceof String text ? text : "";
        }

        int number(String label) {
            return field(label) instanceof Long number ? (int) Math.max(0, Math.min(number, Integer.MAX_VALUE)) : 0;
        }

        int reference(String label) {
            return field(label) instanceof Reference reference ? reference.id : DebugInfo.NONE;
        }

        Object item(int index) {
            return index < values.size() ? values.get(index) : OTHER;
        }
    }

    /** A value that nothing here needs. */
    private static final Object OTHER = new Object();

    private static final Node MISSING = new Node("", List.of(), List.of());

    private final Lexer lexer;
    private final Outline outline;

    MetadataParser(byte[] text, Outline outline) {
        this.lexer = new Lexer(text);
        this.outline = outline;
    }

    /** Consumes <code>!{...}</code> or {@code !Kind(...)}. */
    static void skipInlineNode(Lexer lexer) {
        boolean tuple = lexer.token == '!';
        if (!tuple && (lexer.token != Scanner.METADATA || lexer.isNumbered())) {
            throw lexer.expected("a metadata node");
        }
        lexer.next();
        lexer.require(tuple ? '{' : '(', tuple ? "'{'" : "'('");
        lexer.skipGroup();
    }

    /** Consumes a node or a reference to one, and returns its number or {@link DebugInfo#NONE}. */
    static int skipNode(Lexer lexer, Outline outline) {
        if (lexer.token != Scanner.METADATA || !lexer.isNumbered()) {
            skipInlineNode(lexer);
            return DebugInfo.NONE;
        }
        int id = lexer.nameHash;
        if (outline.metadata.get(id, -1) < 0) {
            throw lexer.error("use of undefined metadata " + lexer.describe());
        }
        lexer.next();
        return id;
    }

    /** The node with a number; an empty tuple if there is none. */
    Node numbered(int id) {
        int position = outline.metadata.get(id, -1);
        return position < 0 ? MISSING : at(position);
    }

    /** The node that is written or referred to at {@code position}. */
    Node at(int position) {
        lexer.restart(position);
        lexer.accept("distinct");
        return resolve(value());
    }

    Node resolve(Object value) {
        if (value instanceof Reference reference) {
            return numbered(reference.id);
        }
        return value instanceof Node node ? node : MISSING;
    }

    private Object value() {
        if (lexer.accept('!')) {
            return lexer.token == Scanner.STRING ? lexer.string() : node("", '{', '}');
        }
        if (lexer.token == Scanner.METADATA) {
            Object name = lexer.isNumbered() ? new Reference(lexer.nameHash) : lexer.name();
            lexer.next();
            return name instanceof String kind ? node(kind, '(', ')') : name;
        }
        return lexer.token == Scanner.STRING ? lexer.string() : plainValue();
    }

    private Node node(String kind, char open, char close) {
        lexer.enter();
        lexer.expect(open);
        Node node = new Node(kind, new ArrayList<>(), new ArrayList<>());
        while (lexer.hasItem(node.values.isEmpty(), close)) {
            node.labels.add(lexer.token == Scanner.LABEL ? lexer.name() : "");
            lexer.accept(Scanner.LABEL);
            node.values.add(value());
        }
        lexer.leave();
        return node;
    }

    /** Consumes the rest of a value and keeps its last token, such as the 1 of {@code i32 1}. */
    private Object plainValue() {
        Object last = OTHER;
        while (true) {
            switch (lexer.token) {
                case ',', ')', '}', Scanner.ATTACHMENT, Scanner.END -> {
                    return last;
                }
                case '(', '[', '{' -> {
                    last = OTHER;
                    lexer.skipGroup();
                }
                default -> {
                    last = lexer.token == Scanner.INTEGER ? (Object) lexer.integer : lexer.word.text;
                    lexer.next();
                }
            }
        }
    }
}
