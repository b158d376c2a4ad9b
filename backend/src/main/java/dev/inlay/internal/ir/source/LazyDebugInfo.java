package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.DebugInfo;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Debug information read from the metadata as it is asked for. */
final class LazyDebugInfo implements DebugInfo {
    private final MetadataTable metadata;
    private final Map<Integer, File> files = new HashMap<>();
    private final Map<Integer, File> scopeFiles = new HashMap<>();
    private final CompileUnit unit;

    LazyDebugInfo(MetadataTable metadata, MetadataNode unitNode) {
        this.metadata = metadata;
        String language =
                unitNode.field("language") instanceof Long code ? languageOf(code) : unitNode.string("language");
        unit = new CompileUnit(
                file(unitNode.reference("file")),
                unitNode.string("producer"),
                language.isEmpty() ? unitNode.string("sourceLanguageName") : language);
    }

    @Override
    public CompileUnit unit() {
        return unit;
    }

    @Override
    public synchronized @Nullable Location location(int id) {
        MetadataNode node = metadata.numbered(id);
        if (!node.kind().equals("DILocation")) {
            return null;
        }
        int scope = node.reference("scope");
        File file = scopeFiles.get(scope);
        if (file == null) {
            file = fileOf(metadata.numbered(scope));
            scopeFiles.put(scope, file);
        }
        return new Location(file, node.number("line"), node.number("column"));
    }

    @Override
    public synchronized @Nullable Subprogram subprogram(int id) {
        MetadataNode node = metadata.numbered(id);
        if (!node.kind().equals("DISubprogram")) {
            return null;
        }
        return new Subprogram(
                node.string("name"),
                node.string("linkageName"),
                fileOf(node),
                node.number("line"),
                node.number("scopeLine"));
    }

    /** Bitcode has DWARF's number in place of the name. The output tells only these families apart. */
    private static String languageOf(long code) {
        return switch ((int) code) {
            case 0x04, 0x11, 0x19, 0x1A, 0x21, 0x2A, 0x2B -> "DW_LANG_C_plus_plus";
            case 0x1C -> "DW_LANG_Rust";
            default -> "DW_LANG_C";
        };
    }

    private File fileOf(MetadataNode scope) {
        int id = scope.reference("file");
        return id == NONE ? unit.file() : file(id);
    }

    private File file(int id) {
        File file = files.get(id);
        if (file == null) {
            MetadataNode node = metadata.numbered(id);
            file = new File(id, node.string("filename"), node.string("directory"));
            files.put(id, file);
        }
        return file;
    }
}
