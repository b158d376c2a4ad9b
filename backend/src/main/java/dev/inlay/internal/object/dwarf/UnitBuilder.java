package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes the tree of a module's compile unit: the functions' entries with their names and types, the globals, and all that
 * those refer to. A module that was linked from several has one unit too, named after the first.
 */
final class UnitBuilder {
    private static final int DEFAULT_LANGUAGE = 0x02;

    private final DebugSections sections;
    private final DebugInfo info;
    private final Entities entities;
    private final EntityWriter writer;

    UnitBuilder(DebugSections sections) {
        this.sections = sections;
        info = sections.info;
        entities = new Entities(info);
        writer = new EntityWriter(sections, entities, language());
    }

    Die build(List<DescribedFunction> functions, List<DebugSections.Located> variables) {
        MetadataNode first = info.units().get(0);
        DebugInfo.File file = info.fileOf(first);
        entities.unit.string(At.PRODUCER, first.string("producer")).unsigned(At.LANGUAGE, language());
        entities.unit.string(At.NAME, file.name()).string(At.DIRECTORY, file.directory());
        Set<Integer> repeated = repeated(functions);
        for (DescribedFunction function : functions) {
            if (!repeated.contains(function.entry.source)) {
                adopt(function.entry);
            }
        }
        new GlobalEntries(sections, writer).add(variables);
        entities.fill(writer);
        for (DescribedFunction function : functions) {
            add(function, repeated.contains(function.entry.source));
        }
        for (MetadataNode unit : info.units()) {
            for (String list : List.of("enums", "retainedTypes", "imports")) {
                for (Object item : info.resolve(unit.field(list)).values()) {
                    entities.of(item);
                    entities.fill(writer);
                }
            }
        }
        return entities.unit;
    }

    private int language() {
        MetadataNode unit = info.units().get(0);
        return unit.number("language") != 0 ? unit.number("language") : DEFAULT_LANGUAGE;
    }

    /** The subprograms with an inlined instance or with several. Each has an abstract entry, which its instances share. */
    private static Set<Integer> repeated(List<DescribedFunction> functions) {
        Set<Integer> repeated = new HashSet<>();
        Set<Integer> seen = new HashSet<>();
        for (DescribedFunction function : functions) {
            if (!seen.add(function.entry.source)) {
                repeated.add(function.entry.source);
            }
            for (int subprogram : function.inlined) {
                repeated.add(subprogram);
            }
        }
        return repeated;
    }

    private void adopt(Die entry) {
        entities.adopt(entry);
        for (Die child = entry.firstChild; child != null; child = child.sibling) {
            if (child.tag != Tag.INLINED_SUBROUTINE) {
                adopt(child);
            }
        }
    }

    private void add(DescribedFunction function, boolean repeated) {
        Die entry = function.entry;
        if (repeated) {
            entities.unit.add(entry);
        } else {
            MetadataNode node = info.node(entry.source);
            // Debuggers take an entry inside a function for a part of its code.
            Die parent = entities.parentOf(node);
            entities.fill(writer);
            (isInFunction(parent) ? entities.unit : parent).add(entry);
            writer.subprogram(entry, node, true);
        }
        complete(entry, repeated);
        entities.fill(writer);
    }

    private static boolean isInFunction(Die entry) {
        Die at = entry;
        while (at != null && at.tag != Tag.SUBPROGRAM) {
            at = at.parent;
        }
        return at != null;
    }

    /** Describes the instances of scopes and variables, or refers them to their abstract entries. */
    private void complete(Die entry, boolean repeated) {
        if (repeated) {
            entry.reference(At.ABSTRACT_ORIGIN, entities.of(new MetadataNode.Reference(entry.source)));
            entities.fill(writer);
        } else if (entry.tag == Tag.PARAMETER || entry.tag == Tag.VARIABLE) {
            writer.local(entry, info.node(entry.source));
        }
        for (Die child = entry.firstChild; child != null; child = child.sibling) {
            if (child.source != DebugInfo.NONE) {
                complete(child, repeated || child.tag == Tag.INLINED_SUBROUTINE);
            }
        }
    }
}
