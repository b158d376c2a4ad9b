package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.text.MetadataParser.Node;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Debug information read from the text as it is asked for. */
final class LazyDebugInfo implements DebugInfo {
    private final MetadataParser parser;
    private final Map<Integer, File> files = new HashMap<>();
    private final Map<Integer, File> scopeFiles = new HashMap<>();
    private final CompileUnit unit;

    LazyDebugInfo(MetadataParser parser, Node unitNode) {
        this.parser = parser;
        String language = unitNode.string("language");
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
        Node node = parser.numbered(id);
        if (!node.kind().equals("DILocation")) {
            return null;
        }
        int scope = node.reference("scope");
        File file = scopeFiles.get(scope);
        if (file == null) {
            file = fileOf(parser.numbered(scope));
            scopeFiles.put(scope, file);
        }
        return new Location(file, node.number("line"), node.number("column"));
    }

    @Override
    public synchronized @Nullable Subprogram subprogram(int id) {
        Node node = parser.numbered(id);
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

    private File fileOf(Node scope) {
        int id = scope.reference("file");
        return id == NONE ? unit.file() : file(id);
    }

    private File file(int id) {
        File file = files.get(id);
        if (file == null) {
            Node node = parser.numbered(id);
            file = new File(id, node.string("filename"), node.string("directory"));
            files.put(id, file);
        }
        return file;
    }
}
