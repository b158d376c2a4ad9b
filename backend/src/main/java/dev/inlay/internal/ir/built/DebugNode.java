package dev.inlay.internal.ir.built;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node of LLVM's metadata, such as a {@code DISubprogram}, with its fields as the language reference names them.
 * A field holds a string, a number, a boolean, a {@link Keyword}, a node, or a list of nodes and nulls.
 */
public final class DebugNode {
    /** A value that is written without quotes, such as {@code DW_ATE_signed}. */
    public record Keyword(String text) {}

    final String kind;
    final boolean distinct;
    final Map<String, Object> fields = new LinkedHashMap<>();

    /** The strings, nodes and {@code Long}s of a node without a kind. */
    final List<Object> items;

    private DebugNode(String kind, boolean distinct, List<Object> items) {
        this.items = items;
        this.kind = kind;
        this.distinct = distinct;
    }

    public static DebugNode of(String kind) {
        return new DebugNode(kind, false, List.of());
    }

    public static DebugNode tuple(List<Object> items) {
        return new DebugNode("", false, items);
    }

    /** A node that LLVM must not merge with an equal one. */
    public static DebugNode distinct(String kind) {
        return new DebugNode(kind, true, List.of());
    }

    /** Sets a field, unless the value is null. */
    public DebugNode with(String field, @Nullable Object value) {
        if (value != null) {
            fields.put(field, value);
        }
        return this;
    }

    public DebugNode withKeyword(String field, String keyword) {
        return with(field, new Keyword(keyword));
    }

    public @Nullable DebugNode node(String field) {
        return fields.get(field) instanceof DebugNode node ? node : null;
    }

    String string(String field) {
        return fields.get(field) instanceof String text ? text : "";
    }

    int number(String field) {
        return fields.get(field) instanceof Integer number ? number : 0;
    }
}
