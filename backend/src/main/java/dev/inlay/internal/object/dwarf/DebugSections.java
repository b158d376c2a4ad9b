package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import java.util.List;

/**
 * One module's DWARF. {@link #open} comes first in the output, then each {@link FunctionDebug} with its lists, and
 * {@link #close} last, with the entries of them all.
 */
public final class DebugSections {
    /** Where a global variable is. */
    public record Located(GlobalVariable variable, Symbol symbol) {}

    private static final int OFFSET = 4;

    public final FileNumbers files;

    final Machine machine;
    final DebugInfo info;
    final Declarations declarations;
    final int version;
    final int pointerBytes;
    final boolean bigEndian;

    /** Whether the output is bytes, so that a label's offset is known once it is defined. */
    final boolean encoded;

    final Section locationLists;
    final Section rangeLists;

    private final Symbol locationsEnd = Symbol.label(Symbol.NONE, "locationsend");
    private final Symbol rangesEnd = Symbol.label(Symbol.NONE, "rangesend");

    public DebugSections(IrModule module, DebugInfo info, Machine machine, boolean encoded) {
        this.encoded = encoded;
        this.machine = machine;
        this.info = info;
        declarations = new Declarations(info);
        version = module.intFlag("Dwarf Version", 4) >= 5 ? 5 : 4;
        files = new FileNumbers(info.fileOf(info.units().get(0)), version);
        pointerBytes = machine.pointer().bytes();
        bigEndian = machine.bigEndian();
        locationLists = Section.of(version >= 5 ? ".debug_loclists" : ".debug_loc", 0);
        rangeLists = Section.of(version >= 5 ? ".debug_rnglists" : ".debug_ranges", 0);
    }

    public void open(Output out) {
        if (version >= 5) {
            listsHeader(out, locationLists, locationsEnd);
            listsHeader(out, rangeLists, rangesEnd);
        }
    }

    public void close(Output out, List<DescribedFunction> functions, List<Located> variables) {
        Die unit = new UnitBuilder(this).build(functions, variables);
        Symbol lines = Symbol.label(Symbol.NONE, "lines");
        out.enter(Section.of(".debug_line", 0));
        out.define(lines);
        unit.put(At.LINES, Die.Form.SECTION_OFFSET, lines);
        if (!functions.isEmpty()) {
            unit.put(At.LOW_PC, Die.Form.ZERO, unit);
            unit.put(At.RANGES, Die.Form.SECTION_OFFSET, AddressLists.ofUnit(this, out, functions));
        }
        if (version >= 5) {
            out.enter(locationLists);
            out.define(locationsEnd);
            out.enter(rangeLists);
            out.define(rangesEnd);
        }
        new DieWriter(this, out).write(unit);
    }

    /** The lists are found by their offsets, so the header has no table of them. */
    private void listsHeader(Output out, Section section, Symbol end) {
        out.enter(section);
        out.distance(end, null, -OFFSET, OFFSET);
        out.word(version, 2);
        out.word(pointerBytes, 1);
        out.zeros(1 + OFFSET);
    }
}
