package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.ir.source.MetadataTable;
import java.util.ArrayList;
import java.util.List;

/** A module's metadata for many threads. Each takes a parser that is idle. */
final class SharedMetadata implements MetadataTable {
    private final byte[] text;
    private final Outline outline;
    private final List<MetadataParser> idle = new ArrayList<>();

    SharedMetadata(byte[] text, Outline outline) {
        this.text = text;
        this.outline = outline;
    }

    @Override
    public MetadataNode numbered(int id) {
        MetadataParser parser = borrow();
        MetadataNode node = parser.numbered(id);
        giveBack(parser);
        return node;
    }

    private synchronized MetadataParser borrow() {
        return idle.isEmpty() ? new MetadataParser(text, outline) : idle.remove(idle.size() - 1);
    }

    private synchronized void giveBack(MetadataParser parser) {
        idle.add(parser);
    }
}
