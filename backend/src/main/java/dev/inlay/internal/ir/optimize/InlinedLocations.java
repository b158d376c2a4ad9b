package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.DebugInfo.NONE;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A module's debug information, and the locations that inlining adds to it. Each of those pairs the location that an
 * instruction had in the callee with that of the call, and has an id below {@link #NONE}.
 */
final class InlinedLocations implements DebugInfo {
    private final DebugInfo source;
    private final LongIntMap ids = new LongIntMap();

    /** For each added id: the location in the callee, that of the call, and the source's own at the bottom of it all. */
    private final IntList entries = new IntList();

    InlinedLocations(DebugInfo source) {
        this.source = source;
    }

    synchronized int inline(int location, int call) {
        if (location == NONE) {
            return call;
        }
        int id = ids.get(LongIntMap.pair(location, call), NONE);
        if (id == NONE) {
            id = NONE - 1 - entries.size();
            int innermost = part(location, 2, location);
            entries.add(location);
            entries.add(call);
            entries.add(innermost);
            ids.put(LongIntMap.pair(location, call), id);
        }
        return id;
    }

    @Override
    public int beforeInlining(int id) {
        return part(id, 0, id);
    }

    @Override
    public int inlinedAt(int id) {
        return part(id, 1, NONE);
    }

    @Override
    public @Nullable Location location(int id) {
        return source.location(part(id, 2, id));
    }

    @Override
    public List<MetadataNode> units() {
        return source.units();
    }

    @Override
    public MetadataNode node(int id) {
        return source.node(id);
    }

    @Override
    public File fileOf(MetadataNode node) {
        return source.fileOf(node);
    }

    private synchronized int part(int id, int index, int ofSource) {
        return id >= NONE ? ofSource : entries.get(NONE - 1 - id + index);
    }
}
