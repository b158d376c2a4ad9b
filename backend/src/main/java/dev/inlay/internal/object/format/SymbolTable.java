package dev.inlay.internal.object.format;

import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code .symtab} and the names in it. Local symbols come first, as ELF demands. */
final class SymbolTable {
    /** Section indexes from here on mean something else, and a real one goes into a table of its own. */
    static final int RESERVED_INDEXES = 0xff00;

    static final int LONG_INDEX = 0xffff;

    private static final int ABSOLUTE = 0xfff1;
    private static final int COMMON = 0xfff2;
    private static final int SECTION_TYPE = 3;
    private static final int FILE_TYPE = 4;

    /** The name of every label that a relocation needs. Linkers and debuggers pass over such names. */
    private static final String LABEL_NAME = ".Ltmp";

    final ElfWords entries;
    final ElfWords longIndexes;
    final ByteSink names = new ByteSink();

    private final List<Symbol> locals = new ArrayList<>();
    private final List<Symbol> globals = new ArrayList<>();
    private int labelName;
    private int count;
    private int firstGlobal;

    SymbolTable(Machine machine) {
        entries = new ElfWords(machine);
        longIndexes = new ElfWords(machine);
    }

    void include(Symbol symbol) {
        if (symbol.tableIndex == 0) {
            symbol.tableIndex = -1;
            (symbol.isLocal() ? locals : globals).add(symbol);
        }
    }

    /** Gives each included symbol its index. The sections must have theirs. */
    void write(String sourceName) {
        names.put(0);
        labelName = name(LABEL_NAME);
        entry(0, 0, 0, 0, 0, 0);
        longIndexes.word(0);
        if (!sourceName.isEmpty()) {
            entry(name(sourceName), FILE_TYPE, 0, ABSOLUTE, 0, 0);
            longIndexes.word(0);
        }
        for (Symbol symbol : locals) {
            write(symbol);
        }
        firstGlobal = count;
        for (Symbol symbol : globals) {
            write(symbol);
        }
    }

    int firstGlobal() {
        return firstGlobal;
    }

    int entrySize() {
        return entries.isWide() ? 24 : 16;
    }

    @SuppressWarnings("ReferenceEquality")
    private void write(Symbol symbol) {
        symbol.tableIndex = count;
        SectionChunk piece = symbol.piece;
        int section = piece == null ? 0 : piece.home().index;
        boolean isLong = section >= RESERVED_INDEXES;
        longIndexes.word(isLong ? section : 0);
        int index = isLong ? LONG_INDEX : piece == null && symbol.defined ? COMMON : section;
        if (piece != null && piece.home().symbol == symbol) {
            entry(0, SECTION_TYPE, 0, index, 0, 0);
            return;
        }
        entry(
                symbol.binding == Symbol.Binding.LABEL ? labelName : name(symbol.name),
                binding(symbol) << 4 | type(symbol.type),
                visibility(symbol.visibility),
                index,
                (piece == null ? 0 : piece.offset) + symbol.offset,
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

    private static int type(Symbol.Type type) {
        return switch (type) {
            case NONE -> 0;
            case OBJECT -> 1;
            case FUNCTION -> 2;
            case THREAD_LOCAL -> 6;
            case INDIRECT_FUNCTION -> 10;
        };
    }
}
