package dev.inlay.internal.object.link;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The sections of the inputs that become one section of the program. */
final class OutputSection {
    /** A section whose name is one of these and a suffix joins the section of that name. */
    private static final List<String> FAMILIES = List.of(
            ".text",
            ".rodata",
            ".data.rel.ro",
            ".data",
            ".bss",
            ".tdata",
            ".tbss",
            ".init_array",
            ".fini_array",
            ".gcc_except_table");

    private static final int DEFAULT_PRIORITY = 1 << 16;

    /** What a section may be used for. A program has them in this order. */
    enum Access {
        CODE,
        CONSTANTS,
        THREAD_DATA,
        THREAD_ZEROS,
        DATA,
        ZEROS,
        STACK,
        UNLOADED
    }

    final String name;
    final List<Definitions.Kept> members = new ArrayList<>();
    long address;
    long size;
    long alignment = 1;

    private int flags;
    private Section.Kind kind = Section.Kind.ZEROS;

    OutputSection(String name) {
        this.name = name;
    }

    static String nameFor(Section section) {
        for (String family : FAMILIES) {
            if (section.name().startsWith(family)
                    && (section.name().length() == family.length()
                            || section.name().charAt(family.length()) == '.')) {
                return family;
            }
        }
        return section.name();
    }

    /** Constructors and destructors stand in the order of their priorities, and all else in that of the inputs. */
    void add(Definitions.Kept member) {
        Section section = member.section().section();
        int place = members.size();
        while (place > 0 && priority(members.get(place - 1).section().section()) > priority(section)) {
            place--;
        }
        members.add(place, member);
        flags |= section.flags() & ~(Section.MERGE | Section.STRINGS | Section.RETAIN);
        kind = kind == Section.Kind.ZEROS ? section.kind() : kind;
        alignment = Math.max(alignment, member.section().alignment());
    }

    private int priority(Section section) {
        boolean ordered = section.kind() == Section.Kind.CONSTRUCTORS || section.kind() == Section.Kind.DESTRUCTORS;
        String suffix = section.name().substring(name.length());
        return ordered && suffix.matches("\\.\\d{1,5}") ? Integer.parseInt(suffix.substring(1)) : DEFAULT_PRIORITY;
    }

    /** Nothing writes to relocated constants once they are linked. */
    Section section() {
        return new Section(name, kind, name.equals(".data.rel.ro") ? flags & ~Section.WRITE : flags, 0, null);
    }

    Access access() {
        Section section = section();
        if (!section.has(Section.ALLOCATE)) {
            return Access.UNLOADED;
        } else if (section.has(Section.THREAD_LOCAL)) {
            return kind == Section.Kind.ZEROS ? Access.THREAD_ZEROS : Access.THREAD_DATA;
        } else if (section.has(Section.EXECUTE)) {
            return Access.CODE;
        } else if (!section.has(Section.WRITE)) {
            return Access.CONSTANTS;
        }
        return kind != Section.Kind.ZEROS ? Access.DATA : name.equals(ImageLinker.STACK) ? Access.STACK : Access.ZEROS;
    }

    /** Gives its members their addresses. */
    void place(long start, Map<ImageSection, Long> addresses) {
        address = start;
        size = 0;
        for (Definitions.Kept member : members) {
            size = DataLayout.alignUp(size, member.section().alignment());
            addresses.put(member.section(), start + size);
            size = Math.min(size + member.section().size(), DataLayout.TOO_LARGE);
        }
    }

    /** Copies its members' contents, which have yet to be relocated. */
    LinkedProgram.Placed contents(Map<ImageSection, Long> addresses) {
        if (kind != Section.Kind.ZEROS && size > Integer.MAX_VALUE - Long.BYTES) {
            throw new LinkFailure("the section " + Spelling.forMessage(name) + " holds more than 2 GiB");
        }
        byte[] bytes = new byte[kind == Section.Kind.ZEROS ? 0 : (int) size];
        List<LinkedProgram.Part> parts = new ArrayList<>();
        for (Definitions.Kept member : members) {
            ImageSection section = member.section();
            long start = requireNonNull(addresses.get(section));
            parts.add(new LinkedProgram.Part(
                    member.input().name(), section.section().name(), start, section.size()));
            for (SectionChunk chunk : section.chunks()) {
                if (chunk.bytes.length > 0 && bytes.length > 0) {
                    System.arraycopy(
                            chunk.bytes, 0, bytes, (int) (start - address + chunk.offset()), chunk.bytes.length);
                }
            }
        }
        return new LinkedProgram.Placed(section(), address, size, alignment, bytes, parts);
    }
}
