package dev.inlay.internal.object.emit;

import dev.inlay.dsl.Relocation;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.FramePlan;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.settings.UnwindIndexSettings;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.target.UnwindEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a function's entry in an unwind index. Any number of threads may share it.
 *
 * <pre>
 * index: distance to the function, then one word of rules or the distance to the table
 * table: distance to the personality routine, the rules, the handlers
 * </pre>
 */
final class UnwindIndexWriter {
    private final UnwindIndexSettings settings;
    private final Machine machine;
    private final Sections sections;

    /** Linkers expect one index for each section of code, so it is linked to the first function there. */
    private final Map<String, Section> indexes = new HashMap<>();

    UnwindIndexWriter(
            UnwindIndexSettings settings, Machine machine, IrModule module, Sections sections, ModuleSymbols symbols) {
        this.settings = settings;
        this.machine = machine;
        this.sections = sections;
        for (Function function : module.functions()) {
            Section code = function.isDeclaration() ? null : sections.of(function);
            if (code != null && !indexes.containsKey(code.key())) {
                indexes.put(
                        code.key(), beside(code, settings.index(), Section.Kind.UNWIND_INDEX, symbols.of(function)));
            }
        }
    }

    /** With a personality routine, it leaves the output where the handlers must follow. */
    void write(Function function, MachineFunction compiled, Symbol start, @Nullable Symbol personality, Output out) {
        int[] words = settings.encoder().encode(frameOf(compiled), personality != null);
        Section code = sections.of(function);
        out.enter(Objects.requireNonNull(indexes.get(code.key())));
        out.align(Integer.BYTES);
        out.relocated(Relocation.Data.OFFSET_31, start);
        if (personality != null || words.length > 1) {
            Symbol entry = Symbol.label(function.index(), "unwind");
            out.relocated(Relocation.Data.OFFSET_31, entry);
            out.enter(beside(code, settings.table(), Section.Kind.BITS, null));
            out.align(Integer.BYTES);
            out.define(entry);
        }
        if (personality != null) {
            out.relocated(Relocation.Data.OFFSET_31, personality);
        }
        for (int word : words) {
            out.word(word, Integer.BYTES);
        }
    }

    private Section beside(Section code, String prefix, Section.Kind kind, @Nullable Symbol linkedTo) {
        String name = code.name().equals(sections.text.name()) ? prefix : prefix.concat(code.name());
        return new Section(
                name, kind, Section.ALLOCATE | code.flags() & Section.UNSHARED_GROUP, 0, code.group(), linkedTo);
    }

    private UnwindEncoder.Frame frameOf(MachineFunction compiled) {
        FramePlan frame = compiled.frame;
        List<UnwindEncoder.Saved> saved = new ArrayList<>();
        for (int index = frame.saved.size() - 1; index >= 0; index--) {
            saved.add(
                    new UnwindEncoder.Saved(machine.dwarfNumber(frame.saved.get(index)), frame.savedDepths.get(index)));
        }
        return compiled.abi.needsFramePointer && !compiled.abi.naked
                ? new UnwindEncoder.Frame(machine.dwarfNumber(machine.framePointer()), -frame.framePointerOffset, saved)
                : new UnwindEncoder.Frame(machine.dwarfNumber(machine.stackPointer()), frame.bytes, saved);
    }
}
