package dev.inlay.internal.object.elf;

import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.FixupField;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteWords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes an image of a relocatable ELF file, or of the sections and symbols of a linked one. */
public final class ElfImageReader {
    private final Machine machine;
    private final ElfFile file;
    private final @Nullable SectionChunk[] chunks;
    private final List<ImageSection> sections = new ArrayList<>();
    /** One for each entry of the file's table. */
    private final List<Symbol> symbols = new ArrayList<>();

    private String sourceName = "";

    private ElfImageReader(Machine machine, ElfFile file) {
        this.machine = machine;
        this.file = file;
        chunks = new SectionChunk[file.sections().size()];
    }

    /**
     * Reads a file that was made for the machine.
     *
     * @throws IllegalArgumentException if the file is damaged
     */
    public static Image read(Machine machine, ElfFile file) {
        ElfImageReader reader = new ElfImageReader(machine, file);
        reader.readSections();
        List<Symbol> named = reader.readSymbols();
        for (ElfFile.Header table : file.sections()) {
            if (table.holdsRelocations() && file.isObject()) {
                reader.readFixups(table);
            }
        }
        return new Image(reader.sourceName, reader.sections, named);
    }

    /** Whether a section is one of the image's, and not the file's own bookkeeping. */
    public static boolean isContents(ElfFile.Header header) {
        return header.has(Section.ALLOCATE) || header.type() == Elf.type(Section.Kind.BITS);
    }

    private void readSections() {
        Map<Integer, String> groups = groups();
        for (ElfFile.Header header : file.sections()) {
            if (isContents(header)) {
                ElfFile.require(
                        Long.bitCount(header.alignment()) <= 1 && header.alignment() >= 0 && header.size() >= 0);
                SectionChunk chunk = new SectionChunk(new Section(
                        header.name(),
                        Elf.kind(header.type()),
                        header.flags(),
                        header.entrySize(),
                        groups.get(header.index())));
                chunk.alignment = Math.max(header.alignment(), 1);
                chunk.bytes = file.contents(header);
                chunk.trailingZeros = header.size() - chunk.bytes.length;
                chunks[header.index()] = chunk;
                ImageSection section = new ImageSection(chunk.section);
                section.add(chunk);
                sections.add(section);
            }
        }
    }

    /** The name of each section's comdat. */
    private Map<Integer, String> groups() {
        Map<Integer, String> groups = new HashMap<>();
        for (ElfFile.Header header : file.sections()) {
            if (header.type() == Elf.GROUP) {
                byte[] words = file.contents(header);
                ElfFile.Name signature = file.symbolOf(header, new ElfFile.Entry(0, 0, header.info(), 0, false));
                String name = signature.name().isEmpty()
                        ? file.section(signature.section()).name()
                        : signature.name();
                for (int at = Integer.BYTES; at + Integer.BYTES <= words.length; at += Integer.BYTES) {
                    groups.put((int) ByteWords.get(words, at, Integer.BYTES, file.bigEndian()), name);
                }
            }
        }
        return groups;
    }

    private List<Symbol> readSymbols() {
        List<Symbol> named = new ArrayList<>();
        for (ElfFile.Name entry : file.symbols()) {
            Symbol symbol = symbolFor(entry);
            symbol.size = entry.size();
            if (entry.section() > 0) {
                ElfFile.Header home = file.section(entry.section());
                SectionChunk chunk = chunks[home.index()];
                if (chunk != null) {
                    symbol.define(chunk, entry.value() - home.address());
                }
            } else if (entry.section() == -Elf.COMMON) {
                ElfFile.require(!symbol.isLocal()
                        && Long.bitCount(entry.value()) == 1
                        && entry.value() > 0
                        && entry.size() >= 0);
                symbol.defined = true;
                symbol.offset = entry.value();
            }
            symbols.add(symbol);
            if ((entry.info() & 0xf) == Elf.FILE_SYMBOL) {
                sourceName = entry.name();
            } else if (symbol.binding != Symbol.Binding.LABEL) {
                named.add(symbol);
            }
        }
        return named;
    }

    /** Assemblers name their own labels {@code .L...}, and mark code and data with {@code $...}. */
    private static Symbol symbolFor(ElfFile.Name entry) {
        int binding = entry.info() >> 4;
        String name = entry.name();
        if (binding == 0
                && (name.isEmpty()
                        || name.equals(SymbolTable.LABEL_NAME)
                        || (entry.size() == 0 && (name.startsWith(".L") || name.startsWith("$"))))) {
            return Symbol.label(Symbol.NONE, "label");
        }
        int hiding = entry.other() & 3;
        return Symbol.implicit(
                name,
                binding == 0 ? Symbol.Binding.LOCAL : binding == 1 ? Symbol.Binding.GLOBAL : Symbol.Binding.WEAK,
                entry.type(),
                hiding == 0 ? Visibility.DEFAULT : hiding == 3 ? Visibility.PROTECTED : Visibility.HIDDEN);
    }

    private void readFixups(ElfFile.Header table) {
        SectionChunk chunk = chunks[file.section(table.info()).index()];
        if (chunk == null) {
            return;
        }
        for (ElfFile.Entry entry : file.relocations(table)) {
            // One without a symbol is a hint, such as that a linker may relax the code.
            if (entry.symbol() == 0) {
                continue;
            }
            RelocationRow relocation = machine.relocationNumbered(entry.type());
            FixupField addendField = new FixupField(relocation.addendField(), machine.bigEndian());
            int size = Math.max(addendField.size(), new FixupField(relocation.field(), machine.bigEndian()).size());
            ElfFile.require(entry.offset() >= 0 && entry.offset() <= chunk.bytes.length - size);
            ElfFile.require(entry.symbol() > 0 && entry.symbol() < symbols.size());
            int offset = (int) entry.offset();
            long addend = entry.implicit() ? addendField.load(chunk.bytes, offset) : entry.addend();
            chunk.home().fixups().add(new Fixup(chunk, offset, relocation, symbols.get(entry.symbol()), addend, false));
        }
    }
}
