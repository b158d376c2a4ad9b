package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Debug information read from the metadata as it is asked for. */
public final class LazyDebugInfo implements DebugInfo {
    private final MetadataTable metadata;
    private final List<MetadataNode> units = new ArrayList<>();
    private final Map<Integer, File> files = new ConcurrentHashMap<>();

    /** @param metadata a table that many threads may use */
    public LazyDebugInfo(MetadataTable metadata, MetadataNode firstUnit) {
        this.metadata = metadata;
        units.add(firstUnit);
    }

    @Override
    public List<MetadataNode> units() {
        return units;
    }

    @Override
    public MetadataNode node(int id) {
        return id < 0 ? MetadataNode.MISSING : metadata.numbered(id);
    }

    @Override
    public @Nullable Location location(int id) {
        MetadataNode node = node(id);
        return node.kind().equals("DILocation")
                ? new Location(fileOf(resolve(node.field("scope"))), node.number("line"), node.number("column"))
                : null;
    }

    @Override
    public File fileOf(MetadataNode node) {
        int id = (node.reference("file") == NONE ? units.get(0) : node).reference("file");
        File file = files.get(id);
        if (file == null) {
            MetadataNode named = node(id);
            file = new File(id, named.string("filename"), named.string("directory"));
            files.put(id, file);
        }
        return file;
    }
}
