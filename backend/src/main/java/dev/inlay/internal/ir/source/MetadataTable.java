package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.MetadataNode;

/** A module's numbered metadata, which is decoded as it is asked for. */
public interface MetadataTable {
    /** The node with an id, or {@link MetadataNode#MISSING}. */
    MetadataNode numbered(int id);
}
