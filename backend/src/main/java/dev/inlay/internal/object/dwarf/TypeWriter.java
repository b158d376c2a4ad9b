package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.LongIntMap;
import java.util.List;

/** Fills the entries of types and of their parts: members, bases, enumerators, bounds and template arguments. */
final class TypeWriter {
    /** Parts lie in parts only in variants and packs, and not deeply. */
    private static final int MAX_NESTING = 3;

    private static final int SIGNED_CHARACTER = 6;
    private static final int PASSED_BY_REFERENCE = 4;
    private static final int PASSED_BY_VALUE = 5;

    private final EntityWriter writer;
    private final Entities entities;
    private final DebugInfo info;
    private final int wordBits;

    // By type: its size, negated if it is signed; and 1 if it is artificial.
    private final LongIntMap widths = new LongIntMap();
    private final LongIntMap artificial = new LongIntMap();

    TypeWriter(EntityWriter writer) {
        this.writer = writer;
        entities = writer.entities;
        info = entities.info;
        wordBits = writer.sections.pointerBytes * Byte.SIZE;
    }

    void fill(Die entry, MetadataNode node, int nesting) {
        writer.declare(entry, node).nonZero(At.ACCESSIBILITY, DebugFlags.accessibility(node));
        switch (node.kind()) {
            case "DIDerivedType" -> derived(entry, node);
            case "DICompositeType" -> composite(entry, node, nesting);
            case "DISubroutineType" -> {
                writer.result(entry, node, node);
                writer.signature(entry, node, true);
            }
            case "DISubrange" -> {
                bound(entry, At.COUNT, node.field("count"));
                bound(entry, At.LOWER_BOUND, node.field("lowerBound"));
                bound(entry, At.UPPER_BOUND, node.field("upperBound"));
                bound(entry, At.BYTE_STRIDE, node.field("stride"));
            }
            case "DIEnumerator" -> {
                if (node.isSet("isUnsigned")) {
                    entry.unsigned(At.CONSTANT, node.integer("value"));
                } else {
                    entry.signed(At.CONSTANT, node.integer("value"));
                }
            }
            case "DITemplateTypeParameter", "DITemplateValueParameter" -> templateArgument(entry, node, nesting);
            default -> {
                if (entry.tag != Tag.UNSPECIFIED_TYPE) {
                    entry.nonZero(At.ENCODING, node.integer("encoding"))
                            .unsigned(At.BYTE_SIZE, bytes(node.integer("size")));
                }
            }
        }
    }

    /** Adds a list of nodes as children. Those that several types may share get an entry in each. */
    void addElements(Die entry, Object list, int nesting) {
        for (Object item : nesting < MAX_NESTING ? info.resolve(list).values() : List.of()) {
            MetadataNode node = info.resolve(item);
            if (isPart(node)) {
                addPart(entry, node, nesting);
                continue;
            }
            Die member = entities.of(item, node);
            if (member != null && member.parent == entry) {
                entry.add(member);
            }
        }
    }

    boolean isArtificial(Object type) {
        int id = type instanceof MetadataNode.Reference reference ? reference.id() : DebugInfo.NONE;
        if (artificial.get(id, -1) < 0) {
            artificial.put(id, DebugFlags.has(info.node(id), DebugFlags.ARTIFICIAL) ? 1 : 0);
        }
        return artificial.get(id, 0) != 0;
    }

    /** The IR's constants have no sign, so the type says how to extend one. */
    void constant(Die entry, int attribute, Object value, Object type) {
        if (value instanceof Long number) {
            int width = widthOf(type);
            int spare = Long.SIZE - Math.abs(width);
            if (width < 0) {
                entry.signed(attribute, number << spare >> spare);
            } else {
                entry.unsigned(attribute, number << spare >>> spare);
            }
        } else if (value.equals("true") || value.equals("false")) {
            entry.unsigned(attribute, value.equals("true") ? 1 : 0);
        }
    }

    private static boolean isPart(MetadataNode node) {
        return switch (EntityWriter.tagOf(node)) {
            case Tag.MEMBER -> !DebugFlags.has(node, DebugFlags.STATIC_MEMBER);
            case Tag.INHERITANCE, Tag.FRIEND, Tag.ENUMERATOR, Tag.SUBRANGE, Tag.VARIANT_PART -> true;
            default -> node.kind().startsWith("DITemplate");
        };
    }

    private Die addPart(Die entry, MetadataNode node, int nesting) {
        Die part = entry.add(new Die(EntityWriter.tagOf(node)));
        fill(part, node, nesting + 1);
        return part;
    }

    private void derived(Die entry, MetadataNode node) {
        entry.reference(entry.tag == Tag.FRIEND ? At.FRIEND : At.TYPE, entities.of(node.field("baseType")));
        entry.nonZero(At.ALIGNMENT, node.integer("align") / Byte.SIZE);
        switch (entry.tag) {
            case Tag.MEMBER, Tag.INHERITANCE, Tag.VARIABLE -> member(entry, node);
            case Tag.MEMBER_POINTER -> entry.reference(At.CONTAINING_TYPE, entities.of(node.field("extraData")));
            case Tag.POINTER, Tag.REFERENCE, Tag.RVALUE_REFERENCE -> {}
            default -> entry.nonZero(At.BYTE_SIZE, bytes(node.integer("size")));
        }
    }

    private void member(Die entry, MetadataNode node) {
        long offset = node.integer("offset");
        entry.flag(At.ARTIFICIAL, DebugFlags.has(node, DebugFlags.ARTIFICIAL));
        if (DebugFlags.has(node, DebugFlags.STATIC_MEMBER)) {
            entry.flag(At.EXTERNAL, true).flag(At.DECLARATION, true);
            constant(entry, At.CONSTANT, node.field("extraData"), node.field("baseType"));
        } else if (entry.tag == Tag.INHERITANCE && DebugFlags.has(node, DebugFlags.VIRTUAL)) {
            entry.unsigned(At.VIRTUALITY, 1).expression(At.MEMBER_LOCATION, virtualBase(offset));
        } else if (DebugFlags.has(node, DebugFlags.BIT_FIELD)) {
            entry.unsigned(At.BIT_SIZE, node.integer("size")).unsigned(At.BIT_OFFSET, offset);
        } else {
            entry.unsigned(At.MEMBER_LOCATION, offset / Byte.SIZE);
        }
    }

    /** The distance to a virtual base lies so many bytes before where the object's vtable pointer points. */
    private static DwarfExpression virtualBase(long bytes) {
        ByteSink out = new ByteSink();
        out.put(DebugExpression.DUPLICATE);
        out.put(DebugExpression.DEREFERENCE);
        DwarfExpression.constant(out, bytes);
        out.put(DebugExpression.MINUS);
        out.put(DebugExpression.DEREFERENCE);
        out.put(DebugExpression.PLUS);
        return new DwarfExpression(out.toArray());
    }

    private void composite(Die entry, MetadataNode node, int nesting) {
        if (entry.tag == Tag.VARIANT_PART) {
            variants(entry, node, nesting);
            return;
        }
        boolean declares = DebugFlags.has(node, DebugFlags.DECLARATION);
        boolean isVector = DebugFlags.has(node, DebugFlags.VECTOR);
        if (entry.tag == Tag.ARRAY
                ? isVector
                : !declares || (entry.tag == Tag.ENUMERATION && node.integer("size") > 0)) {
            entry.unsigned(At.BYTE_SIZE, bytes(node.integer("size")));
        }
        entry.reference(At.TYPE, entities.of(node.field("baseType")))
                .reference(At.CONTAINING_TYPE, entities.of(node.field("vtableHolder")))
                .flag(At.DECLARATION, declares)
                .flag(At.VECTOR, isVector)
                .flag(At.ENUM_CLASS, DebugFlags.has(node, DebugFlags.ENUM_CLASS))
                .flag(At.EXPORT_SYMBOLS, DebugFlags.has(node, DebugFlags.EXPORT_SYMBOLS))
                .nonZero(At.ALIGNMENT, node.integer("align") / Byte.SIZE);
        if (DebugFlags.has(node, DebugFlags.PASS_BY_VALUE | DebugFlags.PASS_BY_REFERENCE)) {
            entry.unsigned(
                    At.CALLING_CONVENTION,
                    DebugFlags.has(node, DebugFlags.PASS_BY_VALUE) ? PASSED_BY_VALUE : PASSED_BY_REFERENCE);
        }
        bound(entry, At.DATA_LOCATION, node.field("dataLocation"));
        bound(entry, At.ASSOCIATED, node.field("associated"));
        bound(entry, At.ALLOCATED, node.field("allocated"));
        addElements(entry, node.field("templateParams"), nesting);
        addElements(entry, node.field("elements"), nesting);
    }

    /** Each member of a Rust enum is a variant that one value of the discriminant selects; one without a value takes the rest. */
    private void variants(Die entry, MetadataNode node, int nesting) {
        MetadataNode discriminant = info.resolve(node.field("discriminator"));
        if (EntityWriter.tagOf(discriminant) == Tag.MEMBER
                && discriminant.kind().equals("DIDerivedType")) {
            entry.reference(At.DISCRIMINANT, addPart(entry, discriminant, nesting));
        }
        for (Object item : info.resolve(node.field("elements")).values()) {
            MetadataNode member = info.resolve(item);
            if (EntityWriter.tagOf(member) == Tag.MEMBER && member.kind().equals("DIDerivedType")) {
                Die variant = entry.add(new Die(Tag.VARIANT));
                constant(variant, At.DISCRIMINANT_VALUE, member.field("extraData"), discriminant.field("baseType"));
                addPart(variant, member, nesting);
            }
        }
    }

    private void templateArgument(Die entry, MetadataNode node, int nesting) {
        entry.reference(At.TYPE, entities.of(node.field("type")));
        Object value = node.field("value");
        if (entry.tag == Tag.TEMPLATE_VALUE) {
            constant(entry, At.CONSTANT, value, node.field("type"));
        } else if (value instanceof String name) {
            entry.string(At.TEMPLATE_NAME, name);
        } else {
            addElements(entry, value, nesting);
        }
    }

    /** A number, a variable or an expression. A count of -1 is that of an array without one. */
    private void bound(Die entry, int attribute, Object value) {
        if (value instanceof Long number) {
            if (attribute != At.COUNT || number >= 0) {
                entry.signed(attribute, number);
            }
        } else if (info.resolve(value).kind().equals("DIExpression")) {
            entry.expression(attribute, DwarfExpression.of(DebugExpression.of(info.resolve(value)), wordBits));
        } else {
            entry.reference(attribute, entities.of(value));
        }
    }

    private int widthOf(Object type) {
        int id = type instanceof MetadataNode.Reference reference ? reference.id() : DebugInfo.NONE;
        int width = widths.get(id, 0);
        if (width == 0) {
            MetadataNode node = info.node(id);
            for (int depth = 0;
                    depth < Declarations.MAX_DEPTH
                            && node.reference("baseType") != DebugInfo.NONE
                            && node.number("tag") != Tag.POINTER;
                    depth++) {
                node = info.node(node.reference("baseType"));
            }
            int bits = node.number("size") == 0 ? Long.SIZE : Math.min(node.number("size"), Long.SIZE);
            int encoding = node.number("encoding");
            width = encoding == DebugExpression.SIGNED_ENCODING || encoding == SIGNED_CHARACTER ? -bits : bits;
            widths.put(id, width);
        }
        return width;
    }

    private static long bytes(long bits) {
        return (bits + Byte.SIZE - 1) / Byte.SIZE;
    }
}
