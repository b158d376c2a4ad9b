package dev.inlay.internal.object.emit;

import dev.inlay.dsl.Relocation;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.ExceptionTable;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.object.dwarf.Leb128;
import dev.inlay.internal.object.dwarf.PointerEncoding;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the table that a function's personality routine reads: call sites, actions, types and filters.
 *
 * <p>The call sites tile the function, since a gap would mean "terminate". Their fields have a fixed width, so every
 * length in the table is known here and no assembler has to compute a LEB128 from labels.
 */
final class ExceptionTableWriter {
    private static final int FIELD = 4;

    private final ModuleEmitter emitter;
    private final Function function;
    private final MachineFunction machineFunction;
    private final Output out;
    private final Symbol table;
    private final List<Symbol> rangeStarts = new ArrayList<>();
    private final IntList rangePads = new IntList();
    private final ByteSink actions = new ByteSink();
    private final Map<String, Integer> knownActions = new HashMap<>();

    ExceptionTableWriter(
            ModuleEmitter emitter, Function function, MachineFunction machineFunction, Symbol start, Output out) {
        this.emitter = emitter;
        this.function = function;
        this.machineFunction = machineFunction;
        this.out = out;
        table = Symbol.label(function.index(), "exceptions");
        rangeStarts.add(start);
        rangePads.add(Blocks.NONE);
    }

    /** Ties the table to the function's unwind rules. */
    void announce() {
        out.handlers(emitter.symbols.cell(personality()), table);
    }

    /** The index of the personality routine. */
    int personality() {
        if (!(function.personality() instanceof Constant.GlobalRef personality) || personality.offset() != 0) {
            throw new CompileError(function.position(), "the personality of " + function + " must be a function");
        }
        return personality.global().index();
    }

    /** Says where an exception goes from the next instruction on: to a landing pad, or with none to the caller. */
    void reach(int landingPad) {
        if (landingPad != rangePads.last()) {
            Symbol label = Symbol.label(function.index(), "range", rangePads.size());
            out.define(label);
            rangeStarts.add(label);
            rangePads.add(landingPad);
        }
    }

    void write(Symbol end) {
        ExceptionTable exceptions = machineFunction.exceptions;
        IntList rangeActions = new IntList();
        int siteBytes = 0;
        for (int range = 0; range < rangePads.size(); range++) {
            int pad = rangePads.get(range);
            rangeActions.add(pad == Blocks.NONE ? 0 : action(exceptions.clauses(machineFunction.blocks.clauses(pad))));
            siteBytes += 3 * FIELD + Leb128.unsignedSize(rangeActions.last());
        }
        if (!isIndexed()) {
            out.enter(emitter.sections.exceptionTable(function));
        }
        out.define(table);
        header(siteBytes);
        Symbol start = rangeStarts.get(0);
        rangeStarts.add(end);
        for (int range = 0; range < rangePads.size(); range++) {
            out.distance(rangeStarts.get(range), start, 0, FIELD);
            out.distance(rangeStarts.get(range + 1), rangeStarts.get(range), 0, FIELD);
            if (rangePads.get(range) == Blocks.NONE) {
                out.word(0, FIELD);
            } else {
                out.distance(out.labelOf(rangePads.get(range)), start, 0, FIELD);
            }
            unsigned(rangeActions.get(range));
        }
        out.bytes(actions.toString());
        typesAndFilters(exceptions);
    }

    private void header(int siteBytes) {
        ExceptionTable exceptions = machineFunction.exceptions;
        // Landing pads count from the function's start.
        out.word(PointerEncoding.OMITTED, 1);
        if (exceptions.typeCount() == 0 && exceptions.filters().isEmpty()) {
            out.word(PointerEncoding.OMITTED, 1);
        } else {
            out.word(isIndexed() ? 0 : PointerEncoding.THROUGH_CELL, 1);
            int toTypes = 1 + Leb128.unsignedSize(siteBytes) + siteBytes + actions.size();
            unsigned(toTypes + FIELD * exceptions.typeCount());
        }
        out.word(PointerEncoding.UNSIGNED_32, 1);
        unsigned(siteBytes);
    }

    /** Type ids count backwards from the end of the types, and filters forwards. */
    private void typesAndFilters(ExceptionTable exceptions) {
        for (int id = exceptions.typeCount(); id > 0; id--) {
            type(exceptions.type(id));
        }
        for (int index = 0; index < exceptions.filters().size(); index++) {
            int id = exceptions.filters().get(index);
            if (isIndexed()) {
                type(id == 0 ? ExceptionTable.ANY_TYPE : exceptions.type(id));
            } else {
                unsigned(id);
            }
        }
    }

    private void type(int symbol) {
        if (symbol == ExceptionTable.ANY_TYPE) {
            out.word(0, FIELD);
        } else if (isIndexed()) {
            out.relocated(
                    Relocation.Data.TYPE_REFERENCE,
                    emitter.symbols.of(emitter.module.globals().get(machineFunction.symbols.index(symbol))));
        } else {
            out.distance(emitter.symbols.cell(machineFunction.symbols.index(symbol)), null, 0, FIELD);
        }
    }

    /** Whether the table follows an entry of an unwind index. Its filters then list the types themselves. */
    private boolean isIndexed() {
        return emitter.unwindIndex != null;
    }

    /** A filter's selector counts bytes of ids, but there it must count the types. */
    private int spelled(int clause) {
        if (clause >= 0 || !isIndexed()) {
            return clause;
        }
        int types = 0;
        for (int bytes = -1 - clause; bytes > 0; types++) {
            bytes -= Leb128.unsignedSize(machineFunction.exceptions.filters().get(types));
        }
        return -1 - types;
    }

    /** One more than the offset of the actions for some clauses; 0 for a pad that only cleans up. */
    private int action(int[] clauses) {
        if (clauses.length == 0 || clauses[0] == ExceptionTable.CLEANUP) {
            return 0;
        }
        ByteSink chain = new ByteSink();
        for (int index = 0; index < clauses.length; index++) {
            Leb128.putSigned(chain, spelled(clauses[index]));
            // The distance from this byte to the next action, or 0 after the last.
            chain.put(index + 1 < clauses.length ? 1 : 0);
        }
        Integer known = knownActions.putIfAbsent(chain.toString(), actions.size() + 1);
        if (known != null) {
            return known;
        }
        actions.put(chain);
        return actions.size() - chain.size() + 1;
    }

    private void unsigned(int value) {
        if (Leb128.unsignedSize(value) == 1) {
            out.word(value, 1);
        } else {
            ByteSink bytes = new ByteSink();
            Leb128.putUnsigned(bytes, value);
            out.bytes(bytes.toString());
        }
    }
}
