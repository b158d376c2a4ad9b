package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.ir.MetadataNode.Reference;
import dev.inlay.internal.ir.source.DebugKeywords;
import dev.inlay.internal.ir.source.MetadataTable;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Reads single metadata nodes on demand. It has a lexer of its own, so it can be used in the middle of other reading. */
final class MetadataParser implements MetadataTable {
    private final Lexer lexer;
    private final Outline outline;

    /** Recent kinds and labels, by their hashes. They are interned, so comparing one with a literal is quick. */
    private final @Nullable String[] names = new String[1 << Byte.SIZE];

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
        if (outline.metadata(id) < 0) {
            throw lexer.error("use of undefined metadata " + lexer.describe());
        }
        lexer.next();
        return id;
    }

    @Override
    public MetadataNode numbered(int id) {
        int position = outline.metadata(id);
        return position < 0 ? MetadataNode.MISSING : at(position);
    }

    /** The node that is written or referred to at {@code position}. */
    MetadataNode at(int position) {
        lexer.restart(position);
        lexer.accept("distinct");
        return resolve(value());
    }

    MetadataNode resolve(Object value) {
        if (value instanceof Reference reference) {
            return numbered(reference.id());
        }
        return value instanceof MetadataNode node ? node : MetadataNode.MISSING;
    }

    private Object value() {
        if (lexer.accept('!')) {
            return lexer.token == Scanner.STRING ? lexer.string() : node("", '{', '}');
        }
        if (lexer.token == Scanner.METADATA) {
            Object name = lexer.isNumbered() ? new Reference(lexer.nameHash) : name();
            lexer.next();
            return name instanceof String kind ? node(kind, '(', ')') : name;
        }
        return lexer.token == Scanner.STRING ? lexer.string() : plainValue();
    }

    private MetadataNode node(String kind, char open, char close) {
        lexer.enter();
        lexer.expect(open);
        MetadataNode node = new MetadataNode(kind, new ArrayList<>(), new ArrayList<>());
        while (lexer.hasItem(node.values().isEmpty(), close)) {
            node.labels().add(lexer.token == Scanner.LABEL ? name() : "");
            lexer.accept(Scanner.LABEL);
            node.values().add(value());
        }
        lexer.leave();
        return node;
    }

    private String name() {
        int slot = lexer.nameHash >>> -Byte.SIZE;
        String name = names[slot];
        if (name == null || !lexer.nameIs(name)) {
            name = lexer.name().intern();
            names[slot] = name;
        }
        return name;
    }

    /** Consumes the rest of a value and keeps its last token, such as the 1 of {@code i32 1}. */
    private Object plainValue() {
        Object last = MetadataNode.OTHER;
        while (true) {
            switch (lexer.token) {
                case ',', ')', '}', Scanner.ATTACHMENT, Scanner.END -> {
                    return last;
                }
                case '(', '[', '{' -> {
                    last = MetadataNode.OTHER;
                    lexer.skipGroup();
                }
                case '|' -> {
                    lexer.next();
                    last = (last instanceof Long flags ? flags : 0) | (token() instanceof Long flag ? flag : 0);
                    lexer.next();
                }
                default -> {
                    last = token();
                    lexer.next();
                }
            }
        }
    }

    /** The current token as a value. Of an integer of any length, the low 64 bits count. */
    private Object token() {
        if (lexer.token == Scanner.INTEGER) {
            return lexer.integer;
        } else if (lexer.token == Scanner.NUMBER) {
            boolean negative = lexer.text[lexer.position] == '-';
            long value = 0;
            for (int at = lexer.position + (negative ? 1 : 0); at < lexer.cursor; at++) {
                if (!Scanner.isDigit(lexer.text[at])) {
                    return MetadataNode.OTHER;
                }
                value = value * 10 + lexer.text[at] - '0';
            }
            return negative ? -value : value;
        } else if (lexer.token != Scanner.WORD || lexer.is("null")) {
            return MetadataNode.OTHER;
        }
        Long number = lexer.word.text.charAt(0) == 'D' ? DebugKeywords.numberOf(lexer.word.text) : null;
        return number != null ? number : lexer.word.text;
    }
}
