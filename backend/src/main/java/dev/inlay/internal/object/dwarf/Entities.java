package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a unit's metadata nodes. One is made when something first refers to it and filled in later, from a
 * queue, so the order depends only on the module's content and nothing recurses along references.
 */
final class Entities {
    private record Unfilled(Die entry, MetadataNode node) {}

    final DebugInfo info;
    final Die unit = new Die(Tag.COMPILE_UNIT);

    private final Map<Integer, Die> entries = new HashMap<>();
    private final Queue<Unfilled> unfilled = new ArrayDeque<>();

    /** The functions that are described in one place only, whose scopes without code have no entries. */
    private final Set<Die> concrete = new HashSet<>();

    Entities(DebugInfo info) {
        this.info = info;
    }

    /** Makes an entry that a function has made the one for its node. */
    void adopt(Die entry) {
        entries.putIfAbsent(entry.source, entry);
        if (entry.tag != Tag.PARAMETER && entry.tag != Tag.VARIABLE) {
            concrete.add(entry);
        }
    }

    /** The entry for the value of a field, or null if that is nothing that DWARF describes. */
    @Nullable
    Die of(Object value) {
        return of(value, null, 0);
    }

    /** The same, for a value whose node has been read already. */
    @Nullable
    Die of(Object value, MetadataNode node) {
        return of(value, node, 0);
    }

    /** The entry under which a node belongs. */
    Die parentOf(MetadataNode node) {
        return parentOf(node, 0);
    }

    /** Fills all entries that wait, and those that they need. */
    void fill(EntityWriter writer) {
        for (Unfilled next = unfilled.poll(); next != null; next = unfilled.poll()) {
            // A type has by now placed its members in their order. A function's static variables go before its locals.
            Die parent = Objects.requireNonNull(next.entry.parent);
            if (concrete.contains(parent) && next.node.kind().equals("DIGlobalVariable")) {
                parent.addFirst(next.entry);
            } else {
                parent.add(next.entry);
            }
            writer.fill(next.entry, next.node);
        }
    }

    private @Nullable Die of(Object value, @Nullable MetadataNode read, int depth) {
        int id = value instanceof MetadataNode.Reference reference ? reference.id() : DebugInfo.NONE;
        Die known = entries.get(id);
        if (known != null || depth > Declarations.MAX_DEPTH) {
            return known;
        }
        MetadataNode node = read != null ? read : info.resolve(value);
        int tag = EntityWriter.tagOf(node);
        boolean isView = node.kind().equals("DILexicalBlockFile");
        if (tag == 0 && !isView) {
            return null;
        }
        Die parent = parentOf(node, depth + 1);
        Die entry = isView || (tag == Tag.LEXICAL_BLOCK && concrete.contains(parent)) ? parent : entries.get(id);
        if (entry == null) {
            entry = new Die(tag);
            entry.parent = parent;
            unfilled.add(new Unfilled(entry, node));
        }
        if (id != DebugInfo.NONE) {
            entries.put(id, entry);
        }
        return entry;
    }

    /** What completes a declaration stands at the top. */
    private Die parentOf(MetadataNode node, int depth) {
        Die scope = node.reference("declaration") != DebugInfo.NONE ? null : of(node.field("scope"), null, depth);
        return scope == null ? unit : scope;
    }
}
