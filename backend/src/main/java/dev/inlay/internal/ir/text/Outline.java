package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each top-level entity of a file starts, found in one pass that skips whatever is in brackets. */
final class Outline {
    /** A {@code TARGET} is a triple, layout or file name; {@code OTHER} is what is checked and then ignored. */
    enum Kind {
        TARGET,
        ASSEMBLY,
        TYPE,
        COMDAT,
        ATTRIBUTES,
        VARIABLE,
        ALIAS,
        IFUNC,
        FUNCTION,
        NAMED_METADATA,
        OTHER
    }

    /** One entity. Numbered metadata, of which there may be millions, has none. */
    static final class Entity {
        final int start;
        Kind kind;

        /** Where the next entity starts. */
        int end;

        /** Where a function's name stands, or -1. */
        int name = -1;

        /** Where reading goes on, for entities that are read in two steps. */
        int resume;

        @Nullable
        GlobalValue global;

        Entity(Kind kind, int start) {
            this.kind = kind;
            this.start = start;
        }
    }

    /** The length of a line such as <code>!0 = !{}</code>. */
    private static final int SHORTEST_NODE = 9;

    final List<Entity> entities = new ArrayList<>();

    /** From the position of a brace in a function to the position after its partner. */
    final LongIntMap braces = new LongIntMap();

    /** The position of the parenthesis after each {@code blockaddress}. */
    final IntList blockAddresses = new IntList();

    // By its number, the position after a metadata node's equals sign. Numbers are dense unless written by hand.
    private final IntList denseMetadata = new IntList();
    private final LongIntMap sparseMetadata = new LongIntMap();

    private final Lexer lexer;
    private @Nullable Entity open;

    Outline(Lexer lexer, int start) {
        this.lexer = lexer;
        lexer.restart(start);
        while (lexer.token != Scanner.END) {
            Kind kind = kindStartingHere();
            if (kind != null) {
                begin(kind);
            } else if (lexer.token == Scanner.METADATA && lexer.isFollowedBy('=')) {
                close();
                metadataNode();
            } else if (open != null) {
                skim(open);
            } else {
                throw notAnEntity(lexer);
            }
        }
        close();
    }

    static CompileError notAnEntity(Lexer lexer) {
        return lexer.expected("a top-level entity of LLVM IR, such as 'define', 'declare' or '@name ='");
    }

    private @Nullable Kind kindStartingHere() {
        if (lexer.token == Scanner.WORD) {
            return switch (lexer.word.text) {
                case "define", "declare" -> Kind.FUNCTION;
                case "attributes" -> Kind.ATTRIBUTES;
                case "source_filename" -> Kind.TARGET;
                case "target" -> lexer.isFollowedBy('(') ? null : Kind.TARGET;
                case "module" -> Kind.ASSEMBLY;
                case "uselistorder", "uselistorder_bb" -> Kind.OTHER;
                default -> null;
            };
        }
        Kind kind = switch (lexer.token) {
            case Scanner.GLOBAL -> Kind.VARIABLE;
            case Scanner.LOCAL -> Kind.TYPE;
            case Scanner.COMDAT -> Kind.COMDAT;
            case Scanner.METADATA -> lexer.isNumbered() ? null : Kind.NAMED_METADATA;
            default -> null;
        };
        if (lexer.token == '^') {
            return Kind.OTHER;
        }
        return kind != null && lexer.isFollowedBy('=') ? kind : null;
    }

    private void begin(Kind kind) {
        close();
        open = new Entity(kind, lexer.position);
        entities.add(open);
        lexer.next();
    }

    private void close() {
        if (open != null) {
            open.end = lexer.position;
            open = null;
        }
    }

    private void skim(Entity entity) {
        int token = lexer.token;
        if (token == '(' || token == '[' || token == '{') {
            int end = lexer.endOfGroup(blockAddresses);
            end = end < 0 ? ~end : end;
            if (token == '{' && entity.kind == Kind.FUNCTION) {
                braces.put(lexer.position, end);
            }
            lexer.seek(end);
            return;
        }
        if (token == Scanner.GLOBAL && entity.name < 0) {
            entity.name = lexer.position;
        } else if (entity.kind == Kind.VARIABLE && (lexer.is("alias") || lexer.is("ifunc"))) {
            entity.kind = lexer.is("alias") ? Kind.ALIAS : Kind.IFUNC;
        } else if (lexer.is("blockaddress")) {
            blockAddresses.add(lexer.cursor);
        }
        lexer.next();
    }

    /** Where the node with this number is written, or -1. */
    int metadata(int number) {
        int position = number >= 0 && number < denseMetadata.size() ? denseMetadata.get(number) : -1;
        return position >= 0 ? position : sparseMetadata.get(number, -1);
    }

    private void metadataNode() {
        int number = lexer.nameHash;
        if (metadata(number) >= 0) {
            throw lexer.error("metadata " + lexer.describe() + " is defined twice");
        }
        lexer.next();
        if (number < lexer.text.length / SHORTEST_NODE) {
            denseMetadata.growTo(number + 1, -1);
            denseMetadata.set(number, lexer.cursor);
        } else {
            sparseMetadata.put(number, lexer.cursor);
        }
        lexer.next();
        lexer.accept("distinct");
        MetadataParser.skipInlineNode(lexer);
    }
}
