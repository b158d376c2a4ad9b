package dev.inlay.internal.object.elf;

import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.FixupField;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.LongList;
import java.util.ArrayList;
import java.util.List;

/** One section's fixups, as RELA entries or, where the platform keeps addends in their fields, as REL entries. */
final class RelocationTable {
    final ElfSection header;

    private final Machine machine;
    private final boolean implicitAddends;
    private final List<Fixup> fixups;
    private final List<SymbolTable.Entry> symbols = new ArrayList<>();
    private final LongList addends = new LongList();

    /** Enters the symbols that the fixups need into the table. The section must have its index. */
    RelocationTable(Machine machine, SymbolTable table, ElfSection section) {
        this.machine = machine;
        implicitAddends = machine.isa().implicitAddends();
        fixups = section.contents.fixups();
        int width = machine.pointer().bytes();
        header = implicitAddends
                ? new ElfSection(".rel".concat(section.name), Elf.REL, 2 * width, width)
                : new ElfSection(".rela".concat(section.name), Elf.RELA, 3 * width, width);
        header.flags = Elf.INFO_IS_SECTION;
        header.info = section.index;
        for (Fixup fixup : fixups) {
            add(fixup, table);
        }
    }

    /** Writes the entries, once the symbols have their indexes. */
    void write() {
        ElfWords out = new ElfWords(machine);
        for (int index = 0; index < fixups.size(); index++) {
            Fixup fixup = fixups.get(index);
            out.address(fixup.offset());
            out.address((long) symbols.get(index).index << (out.isWide() ? 32 : 8)
                    | fixup.relocation().number());
            if (!implicitAddends) {
                out.address(addends.get(index));
            }
        }
        header.add(out.bytes);
    }

    /** A label becomes an offset into its section, unless the linker takes that section apart. */
    private void add(Fixup fixup, SymbolTable table) {
        Symbol symbol = fixup.symbol();
        SectionChunk chunk = symbol.chunk;
        if (symbol.isLocal() && chunk == null) {
            throw new IllegalStateException("the symbol " + symbol.name + " is used and never defined");
        }
        long fromSection = fixup.addend() + symbol.sectionOffset();
        if (chunk != null
                && symbol.binding == Symbol.Binding.LABEL
                && !fixup.exact()
                && !chunk.section.has(Section.MERGE)
                && holdsAnyOffset(fixup)
                && keep(fixup, fromSection)) {
            symbols.add(table.includeStart(chunk.home()));
            addends.add(fromSection);
        } else if (keep(fixup, fixup.addend())) {
            symbols.add(table.include(symbol));
            addends.add(fixup.addend());
        } else {
            String reason = fixup.relocation().hasMeaning() ? "its field cannot hold" : "it states no field to hold";
            throw new CompileError(
                    symbol.position,
                    "the relocation " + fixup.relocation().name() + " cannot reach " + Spelling.forMessage(symbol.name)
                            + ": " + reason + " the addend " + fixup.addend());
        }
    }

    /** A partial link adds to the offsets into a section, and a field of 16 bits could overflow. */
    private boolean holdsAnyOffset(Fixup fixup) {
        return !implicitAddends
                || new FixupField(fixup.relocation().addendField(), machine.bigEndian()).bits() > Short.SIZE;
    }

    /** Puts an addend where the platform keeps it, and tells whether it fits there. */
    private boolean keep(Fixup fixup, long addend) {
        return !implicitAddends
                || new FixupField(fixup.relocation().addendField(), machine.bigEndian())
                        .storeAddend(
                                addend,
                                fixup.chunk().bytes,
                                fixup.chunkOffset(),
                                machine.pointer().bits());
    }
}
