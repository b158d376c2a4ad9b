package dev.inlay.internal.object.elf;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Streams an ELF file: its header, its sections' contents, then their headers. */
public final class ElfWriter {
    private static final int VERSION = 1;
    private static final int GNU_ABI = 3;
    private static final long MAX_FILE_BYTES = 1L << 31;

    /** The linker aligns contents in memory, so the file needs no more than readers of its tables do. */
    private static final int MAX_FILE_ALIGNMENT = 64;

    private static final int CHUNK = 1 << 16;

    private final Machine machine;
    private final OutputStream out;
    private final ElfWords words;
    private final ByteSink buffer;
    private List<ProgramSegments.Segment> segments = List.of();
    private int fileType = Elf.RELOCATABLE;
    private long entry;
    private long flushed;

    private ElfWriter(Machine machine, OutputStream out) {
        this.machine = machine;
        this.out = out;
        words = new ElfWords(machine);
        buffer = words.bytes;
    }

    /** Writes a relocatable file of the target's class and byte order. */
    public static void writeObject(Machine machine, Image image, OutputStream out) throws IOException {
        ElfLayout layout = new ElfLayout(machine, image);
        new ElfWriter(machine, out).write(layout.sections(), layout.usesGnuExtensions());
    }

    /** Writes a static executable, or a library if the program brings a {@code .dynamic} section. Its segments are aligned to pages of this size. */
    public static void writeProgram(Machine machine, LinkedProgram program, long entry, long pageSize, OutputStream out)
            throws IOException {
        ProgramSegments layout = new ProgramSegments(machine, program, pageSize);
        ElfWriter writer = new ElfWriter(machine, out);
        writer.segments = layout.segments;
        writer.fileType = layout.isLibrary ? Elf.SHARED_LIBRARY : Elf.EXECUTABLE;
        writer.entry = entry;
        writer.write(layout.sections, false);
    }

    private void write(List<ElfSection> described, boolean gnuAbi) throws IOException {
        List<ElfSection> sections = withNames(described);
        long headers = place(sections);
        int count = sections.size() + 1;
        boolean many = count >= Elf.RESERVED_INDEXES;
        fileHeader(gnuAbi, headers, many ? 0 : count, many ? Elf.LONG_INDEX : count - 1);
        for (ProgramSegments.Segment segment : segments) {
            programHeader(segment);
        }
        for (ElfSection section : sections) {
            if (section.takesFileSpace()) {
                contents(section);
            }
        }
        zerosUpTo(headers);

        // The null section holds what the file header's fields are too narrow for.
        ElfSection first = new ElfSection("", 0, 0, 0);
        first.link = many ? count - 1 : 0;
        sectionHeader(first, many ? count : 0);
        for (ElfSection section : sections) {
            sectionHeader(section, section.contents.size());
        }
        buffer.writeTo(out);
    }

    private static List<ElfSection> withNames(List<ElfSection> described) {
        List<ElfSection> sections = new ArrayList<>(described);
        ElfSection table = new ElfSection(".shstrtab", Elf.STRINGS, 0, 1);
        sections.add(table);
        ByteSink names = new ByteSink();
        names.put(0);
        for (ElfSection section : sections) {
            section.nameOffset = names.size();
            names.put(section.name);
            names.put(0);
        }
        table.add(names);
        return sections;
    }

    /** Gives each section its offset, and the offset of the section headers. */
    private long place(List<ElfSection> sections) {
        long end = placeSegments();
        for (ElfSection section : sections) {
            if (section.fileOffset == 0) {
                section.fileOffset = DataLayout.alignUp(end, Math.min(section.alignment, MAX_FILE_ALIGNMENT));
                end = section.fileOffset + (section.takesFileSpace() ? section.contents.size() : 0);
            }
            if (end > MAX_FILE_BYTES || section.contents.size() >= (words.isWide() ? DataLayout.TOO_LARGE : 1L << 32)) {
                throw new CompileError(
                        CompileError.NO_POSITION, "the section " + section.name + " is too large for an object file");
            }
        }
        return DataLayout.alignUp(end, words.addressBytes);
    }

    /** Within a segment the file mirrors memory, and an offset lies in its page where its address does. */
    private long placeSegments() {
        long end = headerSize() + (long) segments.size() * programHeaderSize();
        for (ProgramSegments.Segment segment : segments) {
            if (segment.type == ProgramSegments.LOAD) {
                long start = end + (segment.start() - end & segment.alignment - 1);
                for (ElfSection section : segment.sections) {
                    section.fileOffset = start + section.address - segment.start();
                }
                end = start + segment.fileSize();
            }
        }
        return end;
    }

    private int programHeaderSize() {
        return 8 + 6 * words.addressBytes;
    }

    private void programHeader(ProgramSegments.Segment segment) {
        words.word(segment.type);
        if (words.isWide()) {
            words.word(segment.permissions);
        }
        words.address(segment.sections.get(0).fileOffset);
        words.address(segment.start());
        words.address(segment.start());
        words.address(segment.fileSize());
        words.address(segment.end() - segment.start());
        if (!words.isWide()) {
            words.word(segment.permissions);
        }
        words.address(segment.alignment);
    }

    private int headerSize() {
        return 40 + 3 * words.addressBytes;
    }

    private void fileHeader(boolean gnuAbi, long sectionHeaders, int sectionCount, int namesIndex) {
        buffer.put(Elf.MAGIC);
        buffer.put(words.isWide() ? 2 : 1);
        buffer.put(machine.bigEndian() ? 2 : 1);
        buffer.put(VERSION);
        buffer.put(gnuAbi ? GNU_ABI : 0);
        buffer.fill(0, 8);
        words.half(fileType);
        words.half(machine.isa().elfMachine());
        words.word(VERSION);
        words.address(entry);
        words.address(segments.isEmpty() ? 0 : headerSize());
        words.address(sectionHeaders);
        words.word(machine.isa().elfFlags() | machine.platform().elfFlags());
        words.half(headerSize());
        words.half(segments.isEmpty() ? 0 : programHeaderSize());
        words.half(segments.size());
        words.half(16 + 6 * words.addressBytes);
        words.half(sectionCount);
        words.half(namesIndex);
    }

    private void contents(ElfSection section) throws IOException {
        zerosUpTo(section.fileOffset);
        for (SectionChunk chunk : section.contents.chunks()) {
            zerosUpTo(section.fileOffset + chunk.offset());
            buffer.put(chunk.bytes);
            zerosUpTo(position() + chunk.trailingZeros);
        }
    }

    private void sectionHeader(ElfSection section, long size) {
        words.word(section.nameOffset);
        words.word(section.type);
        words.address(Integer.toUnsignedLong(section.flags));
        words.address(section.address);
        words.address(section.fileOffset);
        words.address(size);
        words.word(section.link);
        words.word(section.info);
        words.address(section.alignment);
        words.address(section.entrySize);
    }

    private void zerosUpTo(long offset) throws IOException {
        do {
            buffer.fill(0, (int) Math.min(offset - position(), CHUNK));
            if (buffer.size() >= CHUNK) {
                buffer.writeTo(out);
                flushed += buffer.size();
                buffer.clear();
            }
        } while (position() < offset);
    }

    private long position() {
        return flushed + buffer.size();
    }
}
