package dev.inlay.api.ir;

import dev.inlay.internal.ir.AccessTag;
import dev.inlay.internal.ir.built.DebugNode;
import java.util.List;

/**
 * A kind of memory, such as "array length" or "field x of Point", for LLVM's type-based alias analysis. Two accesses
 * that are {@linkplain MemoryOption#within within} classes of one family touch different memory, unless one class is
 * the other or contains it. It belongs to no module.
 */
public final class AliasClass {
    final AccessTag tag;
    final DebugNode tagNode;
    private final DebugNode node;

    private AliasClass(AccessTag parentTag, DebugNode parent, String name) {
        tag = parentTag.subtype(name);
        node = DebugNode.tuple(List.of(name, parent, 0L));
        tagNode = DebugNode.tuple(List.of(node, node, 0L));
    }

    /** The class of all memory, in a family with this name. */
    public static AliasClass family(String name) {
        String raw = Checks.name(name);
        return new AliasClass(AccessTag.root(raw), DebugNode.tuple(List.of(raw)), "any");
    }

    /** A class within this one. The same name gives the same class. */
    public AliasClass subclass(String name) {
        return new AliasClass(tag, node, Checks.name(name));
    }
}
