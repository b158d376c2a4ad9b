package dev.inlay.api.gc;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the stack map sections of an ELF file, and through its relocations and symbols the functions they name. */
final class ElfReader {
    private static final int MAGIC = 0x7f454c46;
    private static final int RELOCATABLE = 1;
    private static final int SYMBOLS = 2;
    private static final int RELOCATIONS = 4;
    private static final int LONG_INDEXES = 18;
    private static final int LONG_INDEX = 0xffff;
    private static final int FUNCTION = 2;
    private static final int ALLOCATED = 2;

    private record Section(int name, int type, long flags, long address, int offset, long size, int link, int info) {}

    /** An address. Only in an object file does the section matter; in any other it is 0. */
    private record Place(int section, long address) {}

    private record Symbol(int name, boolean isFunction, Place place) {}

    private final ByteBuffer file;
    private final int width;
    private final boolean isObject;
    private final List<Section> sections = new ArrayList<>();
    private final Map<Integer, Section> longIndexes = new HashMap<>();
    private final Map<Place, String> names = new HashMap<>();

    ElfReader(byte[] bytes) {
        file = ByteBuffer.wrap(bytes);
        if (bytes.length < 6 || file.getInt(0) != MAGIC) {
            throw new IllegalArgumentException("not an ELF file");
        }
        width = bytes[4] == 2 ? Long.BYTES : Integer.BYTES;
        file.order(bytes[5] == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        isObject = file.getChar(16) == RELOCATABLE;
    }

    List<StackMaps.Function> functions() {
        int headers = Math.toIntExact(address(24 + 2 * width));
        if (headers == 0) {
            return List.of();
        }
        readSections(headers);
        int namesIndex = file.getChar(38 + 3 * width);
        Section sectionNames = sections.get(namesIndex == LONG_INDEX ? sections.get(0).link : namesIndex);
        List<StackMaps.Function> functions = new ArrayList<>();
        for (int index = 0; index < sections.size(); index++) {
            Section section = sections.get(index);
            if (string(sectionNames, section.name).equals(".llvm_stackmaps")) {
                Map<Long, Place> relocated = relocations(index);
                SectionReader.Resolver resolver = (field, stored) -> {
                    // In a 32-bit file, the relocation fills the field's low half.
                    long low = (long) field + (file.order() == ByteOrder.BIG_ENDIAN ? Long.BYTES - width : 0);
                    Place place = relocated.getOrDefault(low, new Place(0, stored));
                    return new SectionReader.Symbol(names.getOrDefault(place, ""), place.address);
                };
                ByteBuffer contents = file.slice(section.offset, Math.toIntExact(section.size));
                functions.addAll(new SectionReader(contents.order(file.order()), resolver).read());
            }
        }
        return functions;
    }

    private void readSections(int headers) {
        int stated = file.getChar(36 + 3 * width);
        long count = stated != 0 ? stated : section(headers).size;
        for (int index = 0; index < count; index++) {
            Section section = section(headers + index * (16 + 6 * width));
            sections.add(section);
            if (section.type == LONG_INDEXES) {
                longIndexes.put(section.link, section);
            }
        }
        for (int table = 0; table < sections.size(); table++) {
            if (sections.get(table).type == SYMBOLS) {
                nameFunctions(table);
            }
        }
    }

    private Section section(int at) {
        return new Section(
                file.getInt(at),
                file.getInt(at + 4),
                address(at + 8),
                address(at + 8 + width),
                Math.toIntExact(address(at + 8 + 2 * width)),
                address(at + 8 + 3 * width),
                file.getInt(at + 8 + 4 * width),
                file.getInt(at + 12 + 4 * width));
    }

    private void nameFunctions(int table) {
        Section section = sections.get(table);
        for (int index = 1; index < section.size / symbolBytes(); index++) {
            Symbol symbol = symbol(table, index);
            if (symbol.isFunction) {
                names.putIfAbsent(symbol.place, string(sections.get(section.link), symbol.name));
            }
        }
    }

    /** What each relocated word of a section points to, by its offset. */
    private Map<Long, Place> relocations(int target) {
        Map<Long, Place> places = new HashMap<>();
        for (Section section : sections) {
            if (section.type != RELOCATIONS || (isObject ? section.info != target : (section.flags & ALLOCATED) == 0)) {
                continue;
            }
            for (int entry = 0; entry < section.size / (3L * width); entry++) {
                int at = section.offset + entry * 3 * width;
                int symbol = (int) (address(at + width) >>> (width == Long.BYTES ? 32 : 8));
                Place base = symbol == 0 ? new Place(0, 0) : symbol(section.link, symbol).place;
                places.put(
                        address(at) - sections.get(target).address,
                        new Place(base.section, base.address + address(at + 2 * width)));
            }
        }
        return places;
    }

    private Symbol symbol(int table, int index) {
        int at = sections.get(table).offset + index * symbolBytes();
        int info = at + (width == Long.BYTES ? 4 : 12);
        int section = file.getChar(info + 2);
        Section indexes = longIndexes.get(table);
        if (section == LONG_INDEX && indexes != null) {
            section = file.getInt(indexes.offset + index * Integer.BYTES);
        }
        Place place = new Place(isObject ? section : 0, address(at + width));
        return new Symbol(file.getInt(at), (file.get(info) & 0xf) == FUNCTION, place);
    }

    private int symbolBytes() {
        return 8 + 2 * width;
    }

    private long address(int at) {
        return width == Long.BYTES ? file.getLong(at) : Integer.toUnsignedLong(file.getInt(at));
    }

    private String string(Section table, int offset) {
        int start = table.offset + offset;
        int end = start;
        while (file.get(end) != 0) {
            end++;
        }
        return new String(file.array(), start, end - start, StandardCharsets.UTF_8);
    }
}
