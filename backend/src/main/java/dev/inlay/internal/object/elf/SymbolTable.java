package dev.inlay.internal.object.elf;

import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes {@code .symtab} and the names in it. Local symbols come first, as ELF demands. */
final class SymbolTable {
    /** A symbol of the file. Without one of the image, it stands for the start of its section. */
    static final class Entry {
        private final @Nullable Symbol symbol;
        private final @Nullable ElfSection section;
        /** Its place in the table, once that is written. */
        int index;

        private Entry(@Nullable Symbol symbol, @Nullable ElfSection section) {
            this.symbol = symbol;
            this.section = section;
        }
    }

    /** The name of every label that a relocation needs. Linkers and debuggers pass over such names. */
    static final String LABEL_NAME = ".Ltmp";

    final ElfWords entries;
    final ElfWords longIndexes;
    final ByteSink names = new ByteSink();

    private final Map<ImageSection, ElfSection> sections;
    private final Map<Symbol, Entry> included = new HashMap<>();
    private final Map<ImageSection, Entry> starts = new HashMap<>();
    private final List<Entry> locals = new ArrayList<>();
    private final List<Entry> globals = new ArrayList<>();
    private int labelName;
    private int count;
    private int firstGlobal;

    SymbolTable(Machine machine, Map<ImageSection, ElfSection> sections) {
        this.sections = sections;
        entries = new ElfWords(machine);
        longIndexes = new ElfWords(machine);
    }

    Entry include(Symbol symbol) {
        Entry entry = included.get(symbol);
        if (entry == null) {
            entry = new Entry(symbol, symbol.chunk == null ? null : sections.get(symbol.chunk.home()));
            included.put(symbol, entry);
            (symbol.isLocal() ? locals : globals).add(entry);
        }
        return entry;
    }

    Entry includeStart(ImageSection section) {
        Entry entry = starts.get(section);
        if (entry == null) {
            entry = new Entry(null, sections.get(section));
            starts.put(section, entry);
            locals.add(entry);
        }
        return entry;
    }

    /** Adds a local name for the start of a section that the image does not have. */
    Entry includeName(String name, ElfSection section) {
        Entry entry =
                new Entry(Symbol.implicit(name, Symbol.Binding.LOCAL, Symbol.Type.NONE, Visibility.DEFAULT), section);
        locals.add(entry);
        return entry;
    }

    /** Gives each included symbol its index. The sections must have theirs. */
    void write(String sourceName) {
        names.put(0);
        labelName = name(LABEL_NAME);
        entry(0, 0, 0, 0, 0, 0);
        longIndexes.word(0);
        if (!sourceName.isEmpty()) {
            entry(name(sourceName), Elf.FILE_SYMBOL, 0, Elf.ABSOLUTE, 0, 0);
            longIndexes.word(0);
        }
        for (Entry entry : locals) {
            write(entry);
        }
        firstGlobal = count;
        for (Entry entry : globals) {
            write(entry);
        }
    }

    int firstGlobal() {
        return firstGlobal;
    }

    int entrySize() {
        return entries.isWide() ? 24 : 16;
    }

    private void write(Entry entry) {
        entry.index = count;
        Symbol symbol = entry.symbol;
        int section = entry.section == null ? 0 : entry.section.index;
        boolean isLong = section >= Elf.RESERVED_INDEXES;
        longIndexes.word(isLong ? section : 0);
        int index = isLong ? Elf.LONG_INDEX : section;
        if (symbol == null) {
            entry(0, Elf.SECTION_SYMBOL, 0, index, 0, 0);
            return;
        }
        entry(
                symbol.binding == Symbol.Binding.LABEL ? labelName : name(symbol.name),
                binding(symbol) << 4 | Elf.type(symbol.type),
                visibility(symbol.visibility),
                section == 0 && symbol.defined ? Elf.COMMON : index,
                symbol.sectionOffset(),
                symbol.size);
    }

    private void entry(int name, int info, int other, int section, long value, long size) {
        count++;
        entries.word(name);
        if (!entries.isWide()) {
            entries.address(value);
            entries.address(size);
        }
        entries.bytes.put(info);
        entries.bytes.put(other);
        entries.half(section);
        if (entries.isWide()) {
            entries.address(value);
            entries.address(size);
        }
    }

    private int name(String name) {
        int offset = names.size();
        names.put(name);
        names.put(0);
        return offset;
    }

    private static int binding(Symbol symbol) {
        return symbol.isLocal() ? 0 : symbol.binding == Symbol.Binding.GLOBAL ? 1 : 2;
    }

    private static int visibility(Visibility visibility) {
        return visibility == Visibility.DEFAULT ? 0 : visibility == Visibility.HIDDEN ? 2 : 3;
    }
}
