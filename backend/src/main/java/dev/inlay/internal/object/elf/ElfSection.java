package dev.inlay.internal.object.elf;

import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.support.ByteSink;

/** A section of an ELF file being written: the fields of its header, and its contents. */
final class ElfSection {
    final String name;
    final int type;
    final ImageSection contents;
    int flags;
    long alignment;
    int entrySize;
    long address;
    int link;
    int info;

    int index;
    int nameOffset;
    long fileOffset;

    ElfSection(ImageSection contents) {
        Section section = contents.section();
        this.contents = contents;
        name = section.name();
        type = Elf.type(section.kind());
        flags = Elf.flags(section);
        alignment = contents.alignment();
        entrySize = section.entrySize();
    }

    /** A section of the file's own bookkeeping. */
    ElfSection(String name, int type, int entrySize, int alignment) {
        this.name = name;
        this.type = type;
        this.entrySize = entrySize;
        this.alignment = alignment;
        contents = new ImageSection(Section.of(name, 0));
    }

    void add(ByteSink bytes) {
        SectionChunk chunk = new SectionChunk(contents.section());
        chunk.bytes = bytes.toArray();
        contents.add(chunk);
    }

    boolean takesFileSpace() {
        return type != Elf.ZEROS;
    }
}
