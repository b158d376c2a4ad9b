package dev.inlay.internal.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A module's debug metadata, read on demand. Safe for use by many threads. */
public interface DebugInfo {
    /** The id of an instruction or function without {@code !dbg}. */
    int NONE = -1;

    /** A {@code DIFile}, identified by its metadata id. */
    record File(int id, String name, String directory) {}

    /** A {@code DILocation}: for inlined code, the innermost one. Line 0 means no line. */
    record Location(File file, int line, int column) {}

    /** The module's {@code DICompileUnit}s; at least one. */
    List<MetadataNode> units();

    /** The node with an id, or {@link MetadataNode#MISSING}. It is read again each time. */
    MetadataNode node(int id);

    /** The node that the value of a field is or refers to, or {@link MetadataNode#MISSING}. */
    default MetadataNode resolve(Object value) {
        if (value instanceof MetadataNode.Reference reference) {
            return node(reference.id());
        }
        return value instanceof MetadataNode node ? node : MetadataNode.MISSING;
    }

    /** The file that a node names, or else the first unit's. */
    File fileOf(MetadataNode node);

    /** The location that {@link Body#debugLocation} names, or null if that node is not one. */
    @Nullable
    Location location(int id);

    /** The id of the call in whose place the optimiser put the code at a location, or {@link #NONE}. */
    default int inlinedAt(int id) {
        return NONE;
    }

    /** For a location that has an {@link #inlinedAt}: the id that it had in the callee, which may have one in turn. */
    default int beforeInlining(int id) {
        return id;
    }
}
