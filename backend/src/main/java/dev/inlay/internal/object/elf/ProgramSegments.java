package dev.inlay.internal.object.elf;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The sections, symbols and program headers of a linked program's ELF file. */
final class ProgramSegments {
    /** A run of sections that is loaded as a whole, or the thread-locals. */
    static final class Segment {
        final int type;
        final List<ElfSection> sections = new ArrayList<>();
        int permissions;
        long alignment;

        Segment(int type, long alignment) {
            this.type = type;
            this.alignment = alignment;
        }

        long start() {
            return sections.get(0).address;
        }

        long end() {
            ElfSection last = sections.get(sections.size() - 1);
            return last.address + last.contents.size();
        }

        /** The bytes up to the end of the last section that the file holds. */
        long fileSize() {
            long size = 0;
            for (ElfSection section : sections) {
                size = section.takesFileSpace() ? section.address + section.contents.size() - start() : size;
            }
            return size;
        }
    }

    static final int LOAD = 1;
    private static final int DYNAMIC = 2;
    private static final int THREAD_LOCALS = 7;
    private static final int STACK = 0x6474e551;
    private static final int READ = 4;
    private static final int WRITE = 2;
    private static final int EXECUTE = 1;

    final List<ElfSection> sections = new ArrayList<>();
    final List<Segment> segments = new ArrayList<>();
    boolean isLibrary;

    private final Machine machine;
    private final long pageSize;
    private final Segment threadLocals = new Segment(THREAD_LOCALS, 1);
    private final Map<ImageSection, ElfSection> byContents = new HashMap<>();
    private final IdentityHashMap<LinkedProgram.Placed, SectionChunk> chunks = new IdentityHashMap<>();

    ProgramSegments(Machine machine, LinkedProgram program, long pageSize) {
        this.machine = machine;
        this.pageSize = pageSize;
        for (LinkedProgram.Placed placed : program.sections()) {
            add(placed);
        }
        if (!threadLocals.sections.isEmpty()) {
            threadLocals.permissions = READ;
            segments.add(threadLocals);
        }
        for (ElfSection section : sections) {
            if (section.name.equals(".dynamic")) {
                isLibrary = true;
                describe(DYNAMIC, section);
                // Without this, loading the library makes every stack executable. Only its permissions count.
                describe(STACK, section);
            }
        }
        addSymbols(program);
    }

    private void describe(int type, ElfSection section) {
        Segment segment = new Segment(type, section.alignment);
        segment.permissions = READ | WRITE;
        segment.sections.add(section);
        segments.add(segment);
    }

    private void add(LinkedProgram.Placed placed) {
        SectionChunk chunk = new SectionChunk(placed.section());
        chunk.alignment = placed.alignment();
        chunk.bytes = placed.bytes();
        chunk.trailingZeros = placed.size() - placed.bytes().length;
        ImageSection contents = new ImageSection(placed.section());
        contents.add(chunk);
        ElfSection section = number(new ElfSection(contents));
        section.address = placed.address();
        chunks.put(placed, chunk);
        byContents.put(contents, section);
        if (placed.section().has(Section.ALLOCATE)) {
            load(section, placed.section());
        }
        if (placed.section().has(Section.THREAD_LOCAL)) {
            threadLocals.sections.add(section);
            threadLocals.alignment = Math.max(threadLocals.alignment, placed.alignment());
        }
    }

    /** Sections that share a page share a segment, whatever their permissions. */
    private void load(ElfSection section, Section kind) {
        int permissions = READ | (kind.has(Section.WRITE) ? WRITE : 0) | (kind.has(Section.EXECUTE) ? EXECUTE : 0);
        Segment last = segments.isEmpty() ? null : segments.get(segments.size() - 1);
        long pagesOn = last == null
                ? 0
                : Long.divideUnsigned(section.address, pageSize) - Long.divideUnsigned(last.end() - 1, pageSize);
        if (last == null || pagesOn > (last.permissions == permissions ? 1 : 0)) {
            last = new Segment(LOAD, pageSize);
            segments.add(last);
        }
        last.permissions |= permissions;
        last.sections.add(section);
    }

    private void addSymbols(LinkedProgram program) {
        SymbolTable table = new SymbolTable(machine, byContents);
        for (LinkedProgram.Located located : program.symbols()) {
            SectionChunk chunk = chunks.get(located.section());
            if (chunk != null) {
                Symbol given = located.symbol();
                Symbol symbol = Symbol.implicit(given.name, given.binding, given.type, given.visibility);
                boolean threadLocal = given.type == Symbol.Type.THREAD_LOCAL && !threadLocals.sections.isEmpty();
                symbol.define(chunk, located.address() - (threadLocal ? threadLocals.start() : 0));
                symbol.size = given.size;
                table.include(symbol);
            }
        }
        table.write("");
        ElfSection symbols = number(new ElfSection(
                ".symtab", Elf.SYMBOLS, table.entrySize(), machine.pointer().bytes()));
        ElfSection names = number(new ElfSection(".strtab", Elf.STRINGS, 0, 1));
        symbols.add(table.entries.bytes);
        symbols.link = names.index;
        symbols.info = table.firstGlobal();
        names.add(table.names);
    }

    private ElfSection number(ElfSection section) {
        sections.add(section);
        section.index = sections.size();
        return section;
    }
}
