package dev.inlay.api.ir;

import dev.inlay.internal.ir.built.DebugNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A type of the source, as debuggers are to show it. It belongs to no module. Sizes and offsets are in bytes. */
public final class DebugType {
    final DebugNode node;

    /** The members of a struct; null for any other type. */
    private final @Nullable List<DebugNode> members;

    private DebugType(DebugNode node, @Nullable List<DebugNode> members) {
        this.node = node.with("elements", members);
        this.members = members;
    }

    /** A signed integer. */
    public static DebugType signed(String name, int size) {
        return basic(name, size, "DW_ATE_signed");
    }

    /** An unsigned integer. */
    public static DebugType unsigned(String name, int size) {
        return basic(name, size, "DW_ATE_unsigned");
    }

    /** A truth value. */
    public static DebugType bool(String name, int size) {
        return basic(name, size, "DW_ATE_boolean");
    }

    /** A unit of UTF-8, UTF-16 or UTF-32. */
    public static DebugType character(String name, int size) {
        return basic(name, size, size == 1 ? "DW_ATE_unsigned_char" : "DW_ATE_UTF");
    }

    /** A floating-point number. */
    public static DebugType floating(String name, int size) {
        return basic(name, size, "DW_ATE_float");
    }

    /** A pointer or reference to a value of this type. */
    public DebugType pointer() {
        return new DebugType(derived("DW_TAG_pointer_type"), null);
    }

    /** Another name for this type. */
    public DebugType named(String name) {
        return new DebugType(derived("DW_TAG_typedef").with("name", Checks.name(name)), null);
    }

    /** An array of this type. */
    public DebugType array(long length) {
        Checks.require(length >= 0, "expected a length", length);
        List<DebugNode> range = List.of(DebugNode.of("DISubrange").with("count", length));
        return new DebugType(
                composite("DW_TAG_array_type").with("baseType", node).with("elements", range), null);
    }

    /** An enumeration of {@code size} bytes, whose values have this integer type. */
    public DebugType enumeration(String name, int size, Map<String, Long> values) {
        List<DebugNode> enumerators = new ArrayList<>();
        for (Map.Entry<String, Long> value : new TreeMap<>(values).entrySet()) {
            enumerators.add(DebugNode.of("DIEnumerator")
                    .with("name", Checks.name(value.getKey()))
                    .with("value", value.getValue()));
        }
        DebugNode type = sized(composite("DW_TAG_enumeration_type"), name, size);
        return new DebugType(type.with("baseType", node).with("elements", enumerators), null);
    }

    /** A struct without members. They are {@linkplain #member added} afterwards, so one may point to the struct. */
    public static DebugType struct(String name, long size) {
        return new DebugType(sized(composite("DW_TAG_structure_type"), name, size), new ArrayList<>());
    }

    /** Adds a member to this struct, and returns the struct. Members may overlap, as in a union. */
    public DebugType member(String name, DebugType type, long offset) {
        if (members == null) {
            throw new IllegalStateException("only a struct has members");
        }
        members.add(type.derived("DW_TAG_member")
                .with("name", Checks.name(name))
                .with("scope", node)
                .with("offset", bits(offset)));
        return this;
    }

    private static DebugType basic(String name, int size, String encoding) {
        return new DebugType(sized(DebugNode.of("DIBasicType"), name, size).withKeyword("encoding", encoding), null);
    }

    private DebugNode derived(String tag) {
        return DebugNode.of("DIDerivedType").withKeyword("tag", tag).with("baseType", node);
    }

    private static DebugNode composite(String tag) {
        return DebugNode.distinct("DICompositeType").withKeyword("tag", tag);
    }

    private static DebugNode sized(DebugNode type, String name, long size) {
        return type.with("name", Checks.name(name)).with("size", bits(size));
    }

    private static long bits(long bytes) {
        Checks.require(bytes >= 0 && bytes <= Long.MAX_VALUE / Byte.SIZE, "expected a number of bytes", bytes);
        return bytes * Byte.SIZE;
    }
}
