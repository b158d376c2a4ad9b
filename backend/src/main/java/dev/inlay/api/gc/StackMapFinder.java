package dev.inlay.api.gc;

import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** Finds the stack map sections of an ELF file, and through its relocations and symbols the functions they name. */
final class StackMapFinder {
    /** An address. Only in an object file does the section matter; in any other it is 0. */
    private record Place(int section, long address) {}

    private final ElfFile file;
    private final Map<Place, String> names = new HashMap<>();

    StackMapFinder(byte[] bytes) {
        file = new ElfFile(bytes);
        for (ElfFile.Name symbol : file.symbols()) {
            if (symbol.type() == Symbol.Type.FUNCTION) {
                byte[] name = symbol.name().getBytes(StandardCharsets.ISO_8859_1);
                names.putIfAbsent(placeOf(symbol, 0), new String(name, StandardCharsets.UTF_8));
            }
        }
    }

    List<StackMaps.Function> functions() {
        List<StackMaps.Function> functions = new ArrayList<>();
        for (ElfFile.Header section : file.sections()) {
            if (section.name().equals(".llvm_stackmaps")) {
                functions.addAll(functionsOf(section));
            }
        }
        return functions;
    }

    private List<StackMaps.Function> functionsOf(ElfFile.Header section) {
        Map<Long, LongFunction<Place>> relocated = relocations(section);
        SectionReader.Resolver resolver = (field, stored) -> {
            // In a 32-bit file, the relocation fills the field's low half.
            long low = (long) field + (file.bigEndian() ? Long.BYTES - file.addressBytes() : 0);
            Place place = relocated
                    .getOrDefault(low, address -> new Place(0, address))
                    .apply(stored);
            return new SectionReader.Symbol(names.getOrDefault(place, ""), place.address);
        };
        ByteOrder order = file.bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new SectionReader(ByteBuffer.wrap(file.contents(section)).order(order), resolver).read();
    }

    /** For each relocated word of a section, by its offset: what it points to, given what it stores. */
    private Map<Long, LongFunction<Place>> relocations(ElfFile.Header target) {
        Map<Long, LongFunction<Place>> places = new HashMap<>();
        for (ElfFile.Header table : file.sections()) {
            if (table.holdsRelocations()
                    && (file.isObject() ? table.info() == target.index() : table.has(Section.ALLOCATE))) {
                for (ElfFile.Entry entry : file.relocations(table)) {
                    places.put(
                            entry.offset() - target.address(),
                            stored -> placeOf(file.symbolOf(table, entry), entry.implicit() ? stored : entry.addend()));
                }
            }
        }
        return places;
    }

    private Place placeOf(ElfFile.Name symbol, long addend) {
        return new Place(file.isObject() ? symbol.section() : 0, symbol.value() + addend);
    }
}
