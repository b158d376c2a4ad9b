package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.AccessTag;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.ir.MetadataNode.Reference;
import dev.inlay.internal.support.LongList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads struct-path {@code !tbaa}. A tag of any other form says nothing, which is always safe. */
public final class AccessTags {
    private static final int DEEPEST = 64;

    /** A struct and its fields; a scalar, whose one member is its parent; or a root, which has none. */
    private record TypeNode(long hash, TypeNode[] members, long[] offsets) {}

    private final MetadataTable metadata;
    private final Map<Integer, @Nullable TypeNode> types = new HashMap<>();
    private final Map<Integer, @Nullable AccessTag> tags = new HashMap<>();

    public AccessTags(MetadataTable metadata) {
        this.metadata = metadata;
    }

    public @Nullable AccessTag tag(int id) {
        AccessTag tag = tags.get(id);
        if (tag == null && !tags.containsKey(id)) {
            tag = read(metadata.numbered(id));
            tags.put(id, tag);
        }
        return tag;
    }

    private @Nullable AccessTag read(MetadataNode node) {
        TypeNode type = type(node.item(0), 0);
        TypeNode accessed = type(node.item(1), 0);
        if (type == null || accessed == null || !(node.item(2) instanceof Long start)) {
            return null;
        }
        LongList path = new LongList();
        LongList offsets = new LongList();
        boolean reached = false;
        for (long offset = start; path.size() < DEEPEST; ) {
            path.add(type.hash);
            offsets.add(offset);
            reached |= type.hash == accessed.hash;
            int member = type.members.length - 1;
            if (member < 0) {
                return reached ? new AccessTag(path.toArray(), offsets.toArray(), accessed.hash) : null;
            }
            while (member > 0 && type.offsets[member] > offset) {
                member--;
            }
            offset -= type.offsets[member];
            type = type.members[member];
        }
        return null;
    }

    private @Nullable TypeNode type(Object value, int depth) {
        if (!(value instanceof Reference reference) || depth == DEEPEST) {
            return null;
        }
        if (!types.containsKey(reference.id())) {
            // A cycle finds this entry, and so is no type.
            types.put(reference.id(), null);
            types.put(reference.id(), define(metadata.numbered(reference.id()), depth));
        }
        return types.get(reference.id());
    }

    private @Nullable TypeNode define(MetadataNode node, int depth) {
        if (!(node.item(0) instanceof String name)) {
            return null;
        }
        long hash = AccessTag.hashOf(name);
        TypeNode[] members = new TypeNode[node.values().size() / 2];
        long[] offsets = new long[members.length];
        for (int index = 0; index < members.length; index++) {
            TypeNode member = type(node.item(2 * index + 1), depth + 1);
            if (member == null) {
                return null;
            }
            members[index] = member;
            offsets[index] = offsetOf(node, index);
            hash = AccessTag.withMember(hash, member.hash, offsets[index]);
        }
        return new TypeNode(hash, members, offsets);
    }

    private static long offsetOf(MetadataNode type, int member) {
        return type.item(2 * member + 2) instanceof Long offset ? offset : 0;
    }
}
