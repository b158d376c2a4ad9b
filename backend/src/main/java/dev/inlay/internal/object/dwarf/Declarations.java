package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The little that placing scopes and variables needs of their metadata. It is read once for all threads. */
final class Declarations {
    enum Kind {
        SUBPROGRAM,
        BLOCK,
        /** A view of a scope from another file. */
        FILE_CHANGE,
        VARIABLE,
        OTHER
    }

    /**
     * @param argument a parameter's place, from 1; otherwise 0
     * @param retained the variables of a subprogram that are listed even if no record names them
     */
    record Declaration(Kind kind, int scope, DebugInfo.File file, int argument, int type, List<Object> retained) {}

    /** How deep scopes and types may nest. Metadata that goes deeper, as a cycle does, is cut there. */
    static final int MAX_DEPTH = 400;

    private final DebugInfo info;
    private final Map<Integer, Declaration> known = new ConcurrentHashMap<>();
    private final Map<Integer, Long> sizes = new ConcurrentHashMap<>();

    Declarations(DebugInfo info) {
        this.info = info;
    }

    Declaration of(int id) {
        Declaration declaration = known.get(id);
        if (declaration == null) {
            MetadataNode node = info.node(id);
            Kind kind = switch (node.kind()) {
                case "DISubprogram" -> Kind.SUBPROGRAM;
                case "DILexicalBlock" -> Kind.BLOCK;
                case "DILexicalBlockFile" -> Kind.FILE_CHANGE;
                case "DILocalVariable" -> Kind.VARIABLE;
                default -> Kind.OTHER;
            };
            declaration = new Declaration(
                    kind,
                    node.reference("scope"),
                    info.fileOf(node),
                    node.number("arg"),
                    node.reference("type"),
                    info.resolve(node.field("retainedNodes")).values());
            known.put(id, declaration);
        }
        return declaration;
    }

    /** The size of a type, or 0 if it states none. */
    long bitsOf(int type) {
        Long bits = sizes.get(type);
        if (bits == null) {
            MetadataNode node = info.node(type);
            for (int depth = 0;
                    depth < MAX_DEPTH
                            && node.integer("size") == 0
                            && node.kind().equals("DIDerivedType");
                    depth++) {
                node = info.resolve(node.field("baseType"));
            }
            bits = node.integer("size");
            sizes.put(type, bits);
        }
        return bits;
    }
}
