package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the lists of one function, whose entries are ranges of its code: where scopes lie and where variables are. */
final class AddressLists {
    // The kinds of entry in DWARF 5.
    private static final int OFFSET_PAIR = 4;
    private static final int RANGE_BASE = 5;
    private static final int LOCATION_BASE = 6;
    private static final int RANGE_START_AND_END = 6;
    private static final int LOCATION_START_AND_END = 7;

    private final DebugSections sections;
    private final Output out;
    private final CodePoints points;
    private final ByteSink bytes = new ByteSink();
    private @Nullable Section current;
    private int count;

    AddressLists(DebugSections sections, Output out, CodePoints points) {
        this.sections = sections;
        this.out = out;
        this.points = points;
    }

    /** Lists the ranges of whole functions. */
    static Symbol ofUnit(DebugSections sections, Output out, List<DescribedFunction> functions) {
        Symbol label = Symbol.label(Symbol.NONE, "ranges");
        out.enter(sections.rangeLists);
        out.define(label);
        for (DescribedFunction function : functions) {
            if (sections.version >= 5) {
                out.word(RANGE_START_AND_END, 1);
            }
            out.address(function.code.start(), 0, sections.pointerBytes);
            out.address(function.code.end(), 0, sections.pointerBytes);
        }
        end(sections, out);
        return label;
    }

    /** @param bounds pairs of points */
    Symbol ranges(IntList bounds) {
        Symbol label = begin(sections.rangeLists, RANGE_BASE);
        for (int index = 0; index < bounds.size(); index += 2) {
            range(bounds.get(index), bounds.get(index + 1), RANGE_START_AND_END);
        }
        end(sections, out);
        return label;
    }

    Symbol locations(List<SourceVariable.Stay> stays) {
        Symbol label = begin(sections.locationLists, LOCATION_BASE);
        for (SourceVariable.Stay stay : stays) {
            range(stay.from(), stay.to(), LOCATION_START_AND_END);
            bytes.clear();
            if (sections.version >= 5) {
                Leb128.putUnsigned(bytes, stay.location().length);
            } else {
                bytes.putWord(stay.location().length, 2, sections.bigEndian);
            }
            bytes.put(stay.location());
            out.bytes(bytes);
        }
        end(sections, out);
        return label;
    }

    /** In an object, a list starts by making the function its base, so that no entry needs a relocation. */
    @SuppressWarnings("ReferenceEquality") // There is one object for each section.
    private Symbol begin(Section section, int baseKind) {
        if (section != current) {
            current = section;
            out.enter(section);
        }
        Symbol label = Symbol.label(points.code.start().owner, "list", count++);
        out.define(label);
        if (!sections.encoded) {
            return label;
        }
        if (sections.version >= 5) {
            out.word(baseKind, 1);
        } else {
            out.word(-1, sections.pointerBytes);
        }
        out.address(points.code.start(), 0, sections.pointerBytes);
        return label;
    }

    /** Text has whole addresses, since not every assembler can write a distance in code as a number of variable length. */
    private void range(int from, int to, int addressKind) {
        if (sections.version >= 5) {
            out.word(sections.encoded ? OFFSET_PAIR : addressKind, 1);
        }
        bound(from);
        bound(to);
    }

    private void bound(int point) {
        Symbol label = points.label(point);
        long offset = label.offset - points.code.start().offset + CodePoints.addend(point);
        if (!sections.encoded) {
            out.address(label, CodePoints.addend(point), sections.pointerBytes);
        } else if (sections.version >= 5) {
            bytes.clear();
            Leb128.putUnsigned(bytes, offset);
            out.bytes(bytes);
        } else {
            out.word(offset, sections.pointerBytes);
        }
    }

    private static void end(DebugSections sections, Output out) {
        out.zeros(sections.version >= 5 ? 1 : 2L * sections.pointerBytes);
    }
}
