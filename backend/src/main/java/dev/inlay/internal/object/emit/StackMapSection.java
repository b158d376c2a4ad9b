package dev.inlay.internal.object.emit;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code .llvm_stackmaps}, version 3.
 *
 * <p>The section holds addresses, so it is writable, which spares a position-independent program text relocations;
 * and nothing refers to it, so it is marked to be kept. Functions in a comdat get a table inside that comdat.
 */
final class StackMapSection {
    private static final int VERSION = 3;
    private static final int FLAGS = Section.ALLOCATE | Section.WRITE | Section.RETAIN;
    private static final int ALIGNMENT = 8;

    private final Machine machine;
    private final ModuleSymbols symbols;
    private final Output out;

    StackMapSection(Machine machine, ModuleSymbols symbols, Output out) {
        this.machine = machine;
        this.symbols = symbols;
        this.out = out;
    }

    void write(List<EmittedFunction> functions) {
        Map<@Nullable String, List<EmittedFunction>> tables = new LinkedHashMap<>();
        tables.put(null, new ArrayList<>());
        for (EmittedFunction function : functions) {
            if (function.stackMaps() != null) {
                String group = Sections.groupOf(function.function());
                tables.putIfAbsent(group, new ArrayList<>());
                requireNonNull(tables.get(group)).add(function);
            }
        }
        for (Map.Entry<@Nullable String, List<EmittedFunction>> table : tables.entrySet()) {
            if (!table.getValue().isEmpty()) {
                out.enter(new Section(".llvm_stackmaps", Section.Kind.BITS, FLAGS, 0, table.getKey()));
                out.align(ALIGNMENT);
                if (table.getKey() == null) {
                    out.define(symbols.marker("__LLVM_StackMaps"));
                }
                table(table.getValue());
            }
        }
    }

    private void table(List<EmittedFunction> functions) {
        LongIntMap constantIndexes = new LongIntMap();
        LongList constants = new LongList();
        int records = 0;
        for (EmittedFunction function : functions) {
            for (FrameMap.Entry entry : map(function).entries) {
                records++;
                entry.numberLongConstants(constantIndexes, constants);
            }
        }
        out.word(VERSION, 1);
        out.zeros(3);
        out.word(functions.size(), 4);
        out.word(constants.size(), 4);
        out.word(records, 4);
        for (EmittedFunction function : functions) {
            address(function.start());
            out.word(map(function).stackSize, 8);
            out.word(map(function).entries.size(), 8);
        }
        for (int index = 0; index < constants.size(); index++) {
            out.word(constants.get(index), 8);
        }
        for (EmittedFunction function : functions) {
            for (FrameMap.Entry entry : map(function).entries) {
                out.word(entry.id, 8);
                out.distance(entry.label, function.start(), 0, 4);
                out.bytes(entry.rest.toString());
            }
        }
    }

    /** The field has 64 bits on every target. */
    private void address(Symbol symbol) {
        int width = machine.pointer().bytes();
        int leading = machine.bigEndian() ? Long.BYTES - width : 0;
        out.zeros(leading);
        // With the bit, the address and a record's offset add up to the return address as it lies on the stack.
        out.address(symbol, machine.objectFiles().functionBit(), width);
        out.zeros(Long.BYTES - width - leading);
    }

    private static FrameMap map(EmittedFunction function) {
        return requireNonNull(function.stackMaps());
    }
}
