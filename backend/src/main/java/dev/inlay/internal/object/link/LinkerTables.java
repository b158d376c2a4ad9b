package dev.inlay.internal.object.link;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.internal.table.RelocationFormula;
import dev.inlay.dsl.internal.table.RelocationFormula.Kind;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.FixupField;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the linker adds itself: cells that hold addresses, and stubs for calls that may not reach. */
final class LinkerTables {
    /** What tells cells apart. A local symbol is its own key, and any other has its name. */
    private record CellKey(Object symbol, long addend, boolean threadLocal) {}

    final ImageSection cells = new ImageSection(Section.of(".got", Section.ALLOCATE));
    final ImageSection stubs = new ImageSection(Section.of(".plt", Section.ALLOCATE | Section.EXECUTE));

    private final Machine machine;
    private final Map<CellKey, SectionChunk> cellOf = new HashMap<>();
    private final Map<String, SectionChunk> stubOf = new HashMap<>();

    LinkerTables(Machine machine, Definitions definitions) {
        this.machine = machine;
        for (Definitions.Kept kept : definitions.kept) {
            for (Fixup fixup : kept.section().fixups()) {
                CellKey key = keyOf(fixup);
                if (key != null && !cellOf.containsKey(key)) {
                    cellOf.put(key, append(cells, machine.pointer().bytes()));
                }
                if (fixup.relocation().stub().length > 0 && definitions.resolve(fixup.symbol()).chunk == null) {
                    addStub(fixup);
                }
            }
        }
    }

    /** The cell that a fixup's formula asks for. */
    SectionChunk cell(Fixup fixup) {
        return requireNonNull(cellOf.get(keyOf(fixup)));
    }

    /** The stub for a fixup's symbol, which ends with a word for its address; or null. */
    @Nullable
    SectionChunk stub(Fixup fixup) {
        return fixup.relocation().stub().length > 0 ? stubOf.get(fixup.symbol().name) : null;
    }

    private void addStub(Fixup fixup) {
        if (!stubOf.containsKey(fixup.symbol().name)) {
            FixupField code = new FixupField(fixup.relocation().stub(), machine.bigEndian());
            SectionChunk stub = append(stubs, code.size() + machine.pointer().bytes());
            code.store(0, stub.bytes, 0);
            stubOf.put(fixup.symbol().name, stub);
        }
    }

    private SectionChunk append(ImageSection section, int size) {
        SectionChunk chunk = new SectionChunk(section.section());
        chunk.alignment = machine.pointer().bytes();
        chunk.bytes = new byte[size];
        section.add(chunk);
        return chunk;
    }

    private static @Nullable CellKey keyOf(Fixup fixup) {
        RelocationFormula cell = fixup.relocation().formula().find(Kind.CELL);
        if (cell == null) {
            return null;
        }
        Symbol symbol = fixup.symbol();
        return new CellKey(
                symbol.isLocal() ? symbol : symbol.name,
                cell.mentions(Kind.ADDEND) ? fixup.addend() : 0,
                cell.mentions(Kind.THREAD_POINTER));
    }
}
