package dev.inlay.internal.object.elf;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteWords;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads an ELF file of either class and byte order. Every method throws {@link IllegalArgumentException} if the file
 * is cut short or damaged.
 */
public final class ElfFile {
    /** A section's header. Its flags are {@link Section}'s. */
    public record Header(
            int index,
            String name,
            int type,
            int flags,
            long address,
            long offset,
            long size,
            int link,
            int info,
            long alignment,
            int entrySize) {
        public boolean has(int flag) {
            return (flags & flag) != 0;
        }

        public boolean holdsRelocations() {
            return type == Elf.RELA || type == Elf.REL;
        }
    }

    /**
     * An entry of a symbol table.
     *
     * @param section the index of its section; 0 if it is undefined, and negative if it is absolute or common
     */
    public record Name(String name, int info, int other, int section, long value, long size) {
        public Symbol.Type type() {
            return Elf.symbolType(info & 0xf);
        }
    }

    /**
     * An entry of a table of relocations.
     *
     * @param symbol an index into {@link #symbols}
     * @param implicit whether the addend is in the field, and not here
     */
    public record Entry(long offset, int type, int symbol, long addend, boolean implicit) {}

    private static final String DAMAGED = "the ELF file is cut short or damaged";

    private final byte[] file;
    private final int width;
    private final boolean bigEndian;
    private final List<Header> sections = new ArrayList<>();
    private final Map<Integer, List<Name>> symbolTables = new HashMap<>();

    public ElfFile(byte[] file) {
        if (!isElf(file)) {
            throw new IllegalArgumentException("not an ELF file");
        }
        this.file = file;
        width = file[4] == 2 ? Long.BYTES : Integer.BYTES;
        bigEndian = file[5] == 2;
        long headers = address(24 + 2 * width);
        if (headers != 0) {
            readSections(headers);
        }
    }

    public static boolean isElf(byte[] file) {
        return file.length >= 6 && new String(file, 0, 4, StandardCharsets.ISO_8859_1).equals(Elf.MAGIC);
    }

    public int addressBytes() {
        return width;
    }

    public boolean bigEndian() {
        return bigEndian;
    }

    /** Whether it is a relocatable object, and not a program or a shared library. */
    public boolean isObject() {
        return number(16, 2) == Elf.RELOCATABLE;
    }

    /** Whether it was made for a target. */
    public boolean isFor(Machine machine) {
        return number(18, 2) == machine.isa().elfMachine()
                && width == machine.pointer().bytes()
                && bigEndian == machine.bigEndian();
    }

    /** The header's {@code e_flags}. */
    public int flags() {
        return (int) number(24 + 3 * width, 4);
    }

    /** All of them, the null section first. */
    public List<Header> sections() {
        return sections;
    }

    public Header section(int index) {
        require(index >= 0 && index < sections.size());
        return sections.get(index);
    }

    /** A copy of the bytes that the file holds of a section. */
    public byte[] contents(Header section) {
        if (section.type == Elf.ZEROS) {
            return new byte[0];
        }
        int start = checked(section.offset, section.size);
        return Arrays.copyOfRange(file, start, start + (int) section.size);
    }

    /** The entries of the main symbol table, if there is one. */
    public List<Name> symbols() {
        for (Header section : sections) {
            if (section.type == Elf.SYMBOLS) {
                return symbols(section);
            }
        }
        return List.of();
    }

    public List<Entry> relocations(Header table) {
        boolean implicit = table.type == Elf.REL;
        int entrySize = (implicit ? 2 : 3) * width;
        int typeBits = width == Long.BYTES ? 32 : 8;
        List<Entry> entries = new ArrayList<>();
        long start = checked(table.offset, table.size);
        for (long at = start; at + entrySize <= start + table.size; at += entrySize) {
            long info = address(at + width);
            long addend = implicit ? 0 : address(at + 2L * width) << -Byte.SIZE * width >> -Byte.SIZE * width;
            int type = (int) (info & (1L << typeBits) - 1);
            entries.add(new Entry(address(at), type, (int) (info >>> typeBits), addend, implicit));
        }
        return entries;
    }

    /** The symbol that a relocation names. Without one, it is an undefined symbol of no name. */
    public Name symbolOf(Header table, Entry entry) {
        if (entry.symbol == 0) {
            return new Name("", 0, 0, 0, 0, 0);
        }
        List<Name> symbols = symbols(section(table.link));
        require(entry.symbol > 0 && entry.symbol < symbols.size());
        return symbols.get(entry.symbol);
    }

    private List<Name> symbols(Header table) {
        List<Name> known = symbolTables.get(table.index);
        if (known != null) {
            return known;
        }
        long longIndexes = -1;
        for (Header section : sections) {
            longIndexes =
                    section.type == Elf.LONG_INDEXES && section.link == table.index ? section.offset : longIndexes;
        }
        List<Name> symbols = new ArrayList<>();
        int entrySize = 8 + 2 * width;
        long start = checked(table.offset, table.size);
        for (long at = start; at + entrySize <= start + table.size; at += entrySize) {
            long info = at + (width == Long.BYTES ? 4 : 12);
            int section = (int) number(info + 2, 2);
            if (section == Elf.LONG_INDEX) {
                require(longIndexes >= 0);
                section = (int) number(longIndexes + 4L * symbols.size(), 4);
            } else if (section >= Elf.RESERVED_INDEXES) {
                section = -section;
            }
            symbols.add(new Name(
                    string(section(table.link).offset + number(at, 4)),
                    (int) number(info, 1),
                    (int) number(info + 1, 1),
                    section,
                    address(at + width),
                    address(at + 2L * width)));
        }
        symbolTables.put(table.index, symbols);
        return symbols;
    }

    /** The null section holds what the file header's fields are too narrow for. */
    private void readSections(long headers) {
        int headerSize = 16 + 6 * width;
        long stated = number(36 + 3 * width, 2);
        long count = stated != 0 ? stated : address(headers + 8 + 3L * width);
        long namesIndex = number(38 + 3 * width, 2);
        namesIndex = namesIndex == Elf.LONG_INDEX ? number(headers + 8 + 4L * width, 4) : namesIndex;
        long names = address(headers + namesIndex * headerSize + 8 + 2L * width);
        for (long at = headers; sections.size() < count; at += headerSize) {
            sections.add(new Header(
                    sections.size(),
                    string(names + number(at, 4)),
                    (int) number(at + 4, 4),
                    Elf.imageFlags(address(at + 8)),
                    address(at + 8 + width),
                    address(at + 8 + 2L * width),
                    address(at + 8 + 3L * width),
                    (int) number(at + 8 + 4L * width, 4),
                    (int) number(at + 12 + 4L * width, 4),
                    address(at + 16 + 4L * width),
                    (int) address(at + 16 + 5L * width)));
        }
    }

    private long address(long at) {
        return number(at, width);
    }

    private long number(long at, int bytes) {
        return ByteWords.get(file, checked(at, bytes), bytes, bigEndian);
    }

    /** A name, with one character for each byte, as the IR's names are. */
    private String string(long start) {
        long end = start;
        while (number(end, 1) != 0) {
            end++;
        }
        return new String(file, (int) start, (int) (end - start), StandardCharsets.ISO_8859_1);
    }

    private int checked(long offset, long size) {
        require(offset >= 0 && size >= 0 && size <= file.length - offset);
        return (int) offset;
    }

    static void require(boolean sound) {
        if (!sound) {
            throw new IllegalArgumentException(DAMAGED);
        }
    }
}
