package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.support.ByteSink;
import java.util.List;

/** Gives entries the attributes and children that their metadata nodes state. {@link TypeWriter} does so for types. */
final class EntityWriter {
    /** C89, C, C99, Objective-C, C11, C17 and C23, in which a function may lack a prototype. */
    private static final List<Integer> C_LANGUAGES = List.of(0x01, 0x02, 0x0c, 0x10, 0x1d, 0x2c, 0x3e);

    final Entities entities;
    final DebugSections sections;

    private final DebugInfo info;
    private final TypeWriter types;
    private final boolean isC;

    EntityWriter(DebugSections sections, Entities entities, int language) {
        this.sections = sections;
        this.entities = entities;
        info = sections.info;
        types = new TypeWriter(this);
        isC = C_LANGUAGES.contains(language);
    }

    /** 0 for a node that has no entry. */
    static int tagOf(MetadataNode node) {
        int stated = node.number("tag") & 0xFFFF;
        return switch (node.kind()) {
            case "DIDerivedType", "DICompositeType", "DIImportedEntity" -> stated;
            case "DIBasicType" -> stated != 0 ? stated : Tag.BASE;
            case "DITemplateValueParameter" -> stated != 0 ? stated : Tag.TEMPLATE_VALUE;
            case "DITemplateTypeParameter" -> Tag.TEMPLATE_TYPE;
            case "DISubroutineType" -> Tag.SUBROUTINE;
            case "DIStringType" -> Tag.STRING;
            case "DISubrange" -> Tag.SUBRANGE;
            case "DIEnumerator" -> Tag.ENUMERATOR;
            case "DISubprogram" -> Tag.SUBPROGRAM;
            case "DILexicalBlock" -> Tag.LEXICAL_BLOCK;
            case "DINamespace" -> Tag.NAMESPACE;
            case "DIModule" -> Tag.MODULE;
            case "DIGlobalVariable" -> Tag.VARIABLE;
            case "DILocalVariable" -> node.number("arg") > 0 ? Tag.PARAMETER : Tag.VARIABLE;
            default -> 0;
        };
    }

    void fill(Die entry, MetadataNode node) {
        switch (node.kind()) {
            case "DISubprogram" -> subprogram(entry, node, false);
            case "DILocalVariable" -> local(entry, node);
            case "DIGlobalVariable" -> global(entry, node);
            case "DINamespace", "DIModule" ->
                entry.string(At.NAME, node.string("name")).flag(At.EXPORT_SYMBOLS, node.isSet("exportSymbols"));
            case "DIImportedEntity" -> declare(entry, node).reference(At.IMPORT, entities.of(node.field("entity")));
            case "DILexicalBlock" -> {}
            default -> types.fill(entry, node, 0);
        }
    }

    /** Adds the name, and the place in the source. */
    Die declare(Die entry, MetadataNode node) {
        entry.string(At.NAME, node.string("name"));
        return place(entry, node);
    }

    /** Adds the entries of a signature's parameters, or only the mark of a variadic one. */
    void signature(Die entry, MetadataNode type, boolean withParameters) {
        List<Object> all = info.resolve(type.field("types")).values();
        for (int index = 1; index < all.size(); index++) {
            if (all.get(index) == MetadataNode.OTHER) {
                entry.add(new Die(Tag.UNSPECIFIED_PARAMETERS));
            } else if (withParameters) {
                // Only the parameters that C++ adds are artificial, and they come first.
                boolean artificial = index <= 2 && types.isArtificial(all.get(index));
                entry.add(new Die(Tag.PARAMETER))
                        .reference(At.TYPE, entities.of(all.get(index)))
                        .flag(At.ARTIFICIAL, artificial);
            }
        }
    }

    void result(Die entry, MetadataNode type, MetadataNode flagged) {
        entry.reference(At.TYPE, entities.of(info.resolve(type.field("types")).item(0)));
        entry.flag(
                At.PROTOTYPED, isC && (DebugFlags.has(flagged, DebugFlags.PROTOTYPED) || entry.tag == Tag.SUBROUTINE));
        entry.flag(At.REFERENCE, DebugFlags.has(flagged, DebugFlags.LVALUE_REFERENCE));
        entry.flag(At.RVALUE_REFERENCE, DebugFlags.has(flagged, DebugFlags.RVALUE_REFERENCE));
    }

    /** A definition without code is the abstract instance that inlined calls refer to. */
    void subprogram(Die entry, MetadataNode node, boolean hasCode) {
        long flags = node.integer("spFlags")
                | (node.isSet("isDefinition") ? DebugFlags.DEFINITION : 0)
                | (node.isSet("isLocal") ? DebugFlags.LOCAL : 0);
        boolean defines = hasCode || (flags & DebugFlags.DEFINITION) != 0;
        MetadataNode type = info.resolve(node.field("type"));
        Die declaration = entities.of(node.field("declaration"));
        entry.string(At.LINKAGE_NAME, node.string("linkageName"));
        if (declaration != null) {
            place(entry, node).reference(At.SPECIFICATION, declaration);
            entry.reference(
                    At.TYPE, entities.of(info.resolve(type.field("types")).item(0)));
        } else {
            result(declare(entry, node), type, node);
            traits(entry, node, flags);
        }
        entry.flag(At.DECLARATION, !defines).nonZero(At.INLINE, defines && !hasCode ? 1 : 0);
        types.addElements(entry, node.field("templateParams"), 0);
        for (Object item : info.resolve(node.field("retainedNodes")).values()) {
            boolean isVariable = item instanceof MetadataNode.Reference reference
                    && sections.declarations.of(reference.id()).kind() == Declarations.Kind.VARIABLE;
            Die retained = isVariable && hasCode ? null : entities.of(item);
            if (retained != null && retained.tag == Tag.PARAMETER && retained.parent == entry) {
                entry.add(retained);
            }
        }
        signature(entry, type, !defines);
    }

    private void traits(Die entry, MetadataNode node, long flags) {
        entry.flag(At.EXTERNAL, (flags & DebugFlags.LOCAL) == 0)
                .flag(At.ARTIFICIAL, DebugFlags.has(node, DebugFlags.ARTIFICIAL))
                .flag(At.EXPLICIT, DebugFlags.has(node, DebugFlags.EXPLICIT))
                .flag(At.NORETURN, DebugFlags.has(node, DebugFlags.NORETURN))
                .flag(At.MAIN_SUBPROGRAM, (flags & DebugFlags.MAIN) != 0)
                .flag(At.DELETED, (flags & DebugFlags.DELETED) != 0)
                .nonZero(At.ACCESSIBILITY, DebugFlags.accessibility(node));
        if ((flags & DebugFlags.VIRTUALITY) != 0) {
            ByteSink slot = new ByteSink();
            slot.put(DebugExpression.UNSIGNED);
            Leb128.putUnsigned(slot, node.integer("virtualIndex"));
            entry.unsigned(At.VIRTUALITY, flags & DebugFlags.VIRTUALITY)
                    .expression(At.VTABLE_SLOT, new DwarfExpression(slot.toArray()));
            entry.reference(At.CONTAINING_TYPE, entities.of(node.field("containingType")));
        }
    }

    void local(Die entry, MetadataNode node) {
        declare(entry, node).reference(At.TYPE, entities.of(node.field("type")));
        entry.flag(At.ARTIFICIAL, DebugFlags.has(node, DebugFlags.ARTIFICIAL))
                .nonZero(At.ALIGNMENT, node.integer("align") / Byte.SIZE);
        if (node.number("arg") == 1 && DebugFlags.has(node, DebugFlags.OBJECT_POINTER) && entry.parent != null) {
            entry.parent.reference(At.OBJECT_POINTER, entry);
        }
    }

    private void global(Die entry, MetadataNode node) {
        Die declaration = entities.of(node.field("declaration"));
        if (declaration != null) {
            entry.reference(At.SPECIFICATION, declaration);
        } else {
            declare(entry, node).flag(At.EXTERNAL, !node.isSet("isLocal"));
        }
        boolean defines = node.field("isDefinition") == MetadataNode.OTHER || node.isSet("isDefinition");
        entry.reference(At.TYPE, entities.of(node.field("type"))).flag(At.DECLARATION, !defines);
        entry.string(At.LINKAGE_NAME, node.string("linkageName"))
                .nonZero(At.ALIGNMENT, node.integer("align") / Byte.SIZE);
        types.addElements(entry, node.field("templateParams"), 0);
    }

    /** Adds a constant of a type, if the value is a number or a truth value. */
    void constant(Die entry, int attribute, Object value, Object type) {
        types.constant(entry, attribute, value, type);
    }

    private Die place(Die entry, MetadataNode node) {
        return node.number("line") == 0
                ? entry
                : entry.put(At.FILE, Die.Form.FILE, info.fileOf(node)).unsigned(At.LINE, node.number("line"));
    }
}
