package dev.inlay.internal.object.format;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A section of an ELF file: the fields of its header, and its pieces. */
final class ElfSection {
    static final int SYMBOLS = 2;
    static final int STRINGS = 3;
    static final int RELOCATIONS = 4;
    static final int GROUP = 17;
    static final int LONG_INDEXES = 18;

    /** A flag: {@link #info} is the index of a section. */
    static final int INFO_IS_SECTION = 0x40;

    static final int IN_GROUP = 0x200;

    final String name;
    final int type;
    final List<SectionChunk> pieces = new ArrayList<>();
    int flags;
    long alignment = 1;
    int entrySize;
    int link;
    int info;
    long size;

    int index;
    int nameOffset;
    long fileOffset;

    /** Stands for the section's start, in relocations against its labels. */
    @Nullable
    Symbol symbol;

    ElfSection(String name, int type) {
        this.name = name;
        this.type = type;
    }

    /** A section of the file's own bookkeeping. */
    static ElfSection table(String name, int type, int entrySize, int alignment) {
        ElfSection table = new ElfSection(name, type);
        table.entrySize = entrySize;
        table.alignment = alignment;
        return table;
    }

    void add(SectionChunk piece) {
        piece.place(this, DataLayout.alignUp(size, piece.alignment));
        size = Math.min(piece.offset + piece.bytes.length + piece.trailingZeros, DataLayout.TOO_LARGE);
        alignment = Math.max(alignment, piece.alignment);
        flags |= piece.section.flags();
        pieces.add(piece);
    }

    void add(ByteSink contents) {
        SectionChunk piece = new SectionChunk(Section.of(name, 0));
        piece.bytes = contents.toArray();
        add(piece);
    }

    boolean takesFileSpace() {
        return type != Section.Kind.ZEROS.number;
    }
}
