package dev.inlay.internal.object.link;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.link.OutputSection.Access;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The order and the addresses of a program's sections. */
final class ProgramLayout {
    private final Machine machine;
    private final long pageSize;
    private final List<OutputSection> sections = new ArrayList<>();
    private final Map<ImageSection, Long> addresses = new HashMap<>();
    private final Map<ImageSection, LinkedProgram.Placed> homes = new HashMap<>();

    private long threadPointer;
    private long threadData;

    /** The members keep their order within each kind of access. */
    ProgramLayout(Machine machine, List<Definitions.Kept> members, long pageSize) {
        this.machine = machine;
        this.pageSize = pageSize;
        Map<String, OutputSection> byName = new LinkedHashMap<>();
        for (Definitions.Kept member : members) {
            String name = OutputSection.nameFor(member.section().section());
            OutputSection section = byName.get(name);
            if (section == null) {
                section = new OutputSection(name);
                byName.put(name, section);
            }
            section.add(member);
        }
        for (Access access : Access.values()) {
            for (OutputSection section : byName.values()) {
                if (section.access() == access) {
                    sections.add(section);
                }
            }
        }
        // The thread-locals form one block, which is as aligned as any of them.
        OutputSection first = null;
        for (OutputSection section : sections) {
            if (section.section().has(Section.THREAD_LOCAL)) {
                first = first == null ? section : first;
                first.alignment = Math.max(first.alignment, section.alignment);
            }
        }
    }

    long alignment() {
        long alignment = pageSize;
        for (OutputSection section : sections) {
            alignment = Math.max(alignment, section.alignment);
        }
        return alignment;
    }

    /** Puts each section at the address given for it, or else after the one before it. Gives the end of the last. */
    long place(long base, Map<String, Long> starts) {
        long end = base;
        int permissions = -1;
        for (OutputSection section : sections) {
            if (section.access() == Access.UNLOADED) {
                section.place(0, addresses);
                continue;
            }
            int wanted = section.section().flags() & (Section.WRITE | Section.EXECUTE);
            long alignment = Math.max(section.alignment, permissions == -1 || permissions == wanted ? 1 : pageSize);
            section.place(starts.getOrDefault(section.name, end + (-end & alignment - 1)), addresses);
            end = section.address + section.size;
            permissions = wanted;
        }
        placeThreadPointer();
        return end;
    }

    private void placeThreadPointer() {
        OutputSection first = null;
        for (OutputSection section : sections) {
            if (section.section().has(Section.THREAD_LOCAL)) {
                first = first == null ? section : first;
                threadData = first.address;
                int offset = machine.isa().threadDataOffset();
                threadPointer = offset < 0
                        ? DataLayout.alignUp(section.address + section.size, first.alignment)
                        : first.address - DataLayout.alignUp(offset, first.alignment);
            }
        }
    }

    /** Copies the sections' contents, after checking that the addresses are possible. */
    List<LinkedProgram.Placed> fill(Set<String> named) {
        List<LinkedProgram.Placed> loaded = new ArrayList<>();
        List<LinkedProgram.Placed> others = new ArrayList<>();
        Set<String> absent = new TreeSet<>(named);
        for (OutputSection section : sections) {
            LinkedProgram.Placed placed = section.contents(addresses);
            absent.remove(section.name);
            for (Definitions.Kept member : section.members) {
                homes.put(member.section(), placed);
            }
            if (section.size > 0) {
                (section.access() == Access.UNLOADED ? others : loaded).add(placed);
            }
        }
        if (!absent.isEmpty()) {
            throw new LinkFailure("there is no section "
                    + Spelling.forMessage(absent.iterator().next()) + " to give an address");
        }
        if (!named.isEmpty()) {
            loaded.sort((left, right) -> Long.compareUnsigned(left.address(), right.address()));
        }
        check(loaded);
        loaded.addAll(others);
        return loaded;
    }

    private void check(List<LinkedProgram.Placed> loaded) {
        long highest = -1L >>> -machine.pointer().bits();
        LinkedProgram.Placed before = null;
        for (LinkedProgram.Placed section : loaded) {
            if (Long.compareUnsigned(section.address(), highest - (section.size() - 1)) > 0
                    || Long.compareUnsigned(section.size() - 1, highest) > 0) {
                throw new LinkFailure(describe(section) + " does not fit in addresses of "
                        + machine.pointer().bits() + " bits");
            } else if ((section.address() & section.alignment() - 1) != 0) {
                throw new LinkFailure(describe(section) + " must start at a multiple of " + section.alignment());
            } else if (before != null
                    && Long.compareUnsigned(section.address() - before.address(), before.size()) < 0) {
                throw new LinkFailure(describe(section) + " overlaps " + describe(before));
            }
            before = section;
        }
    }

    private static String describe(LinkedProgram.Placed section) {
        return "the section " + Spelling.forMessage(section.section().name()) + " (" + section.size() + " bytes at 0x"
                + Long.toHexString(section.address()) + ")";
    }

    /** The value of a symbol that linkers define to mark where a part of the program starts or ends; or null. */
    @Nullable
    Long boundary(String name) {
        return switch (name) {
            case "__dso_handle" -> sections.get(0).address;
            case "_etext" -> endOf(Access.CODE);
            case "_edata" -> endOf(Access.DATA);
            case "__bss_start" -> startOfZeros();
            case "__bss_end" -> endOf(Access.ZEROS);
            case "_end" -> endOf(Access.STACK);
            case "_GLOBAL_OFFSET_TABLE_" -> edgeOf(".got", false);
            case "__init_array_start",
                    "__init_array_end",
                    "__fini_array_start",
                    "__fini_array_end",
                    "__preinit_array_start",
                    "__preinit_array_end" -> {
                Long edge = edgeOf(".".concat(name.substring(2, name.lastIndexOf('_'))), name.endsWith("end"));
                yield edge == null ? endOf(Access.DATA) : edge;
            }
            default ->
                name.startsWith("__start_") || name.startsWith("__stop_")
                        ? edgeOf(name.substring(name.indexOf('_', 2) + 1), name.startsWith("__stop_"))
                        : null;
        };
    }

    private Long startOfZeros() {
        for (OutputSection section : sections) {
            if (section.access() == Access.ZEROS) {
                return section.address;
            }
        }
        return endOf(Access.DATA);
    }

    private Long endOf(Access access) {
        long end = sections.get(0).address;
        for (OutputSection section : sections) {
            end = section.access().compareTo(access) <= 0 ? section.address + section.size : end;
        }
        return end;
    }

    private @Nullable Long edgeOf(String name, boolean end) {
        for (OutputSection section : sections) {
            if (section.name.equals(name)) {
                return section.address + (end ? section.size : 0);
            }
        }
        return null;
    }

    long threadPointer() {
        return threadPointer;
    }

    long threadData() {
        return threadData;
    }

    boolean has(ImageSection section) {
        return addresses.containsKey(section);
    }

    long addressOf(ImageSection section) {
        return requireNonNull(addresses.get(section));
    }

    long addressOf(SectionChunk chunk) {
        return addressOf(chunk.home()) + chunk.offset();
    }

    LinkedProgram.Placed placed(ImageSection section) {
        return requireNonNull(homes.get(section));
    }
}
