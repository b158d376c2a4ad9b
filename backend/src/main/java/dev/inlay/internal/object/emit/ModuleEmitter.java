package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.source.ModuleMetadata;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.settings.UnwindIndexSettings;
import dev.inlay.internal.object.binary.ImageFormat;
import dev.inlay.internal.object.dwarf.DebugSections;
import dev.inlay.internal.object.dwarf.DescribedFunction;
import dev.inlay.internal.object.dwarf.FileNumbers;
import dev.inlay.internal.object.elf.ElfWriter;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.output.Fragment;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.object.output.OutputFormat;
import dev.inlay.internal.object.text.TextFormat;
import dev.inlay.internal.support.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One module's output. Call {@link #emitData} once and {@link FunctionEmitter#run} for each defined function, on any
 * threads, and {@link #write} once they have all finished.
 */
public final class ModuleEmitter {
    final IrModule module;
    final Machine machine;
    final ModuleSymbols symbols;
    final Sections sections;
    final OutputFormat format;
    final @Nullable DebugSections debug;
    final @Nullable UnwindIndexWriter unwindIndex;

    private final Fragment opening;
    private final @Nullable EmittedFunction[] functions;
    private @Nullable Fragment data;

    /**
     * Starts the output.
     *
     * @throws NeedsAssembler if an object file is wanted and the module has assembly of its own
     */
    public ModuleEmitter(IrModule module, Machine machine, EmitOptions options) {
        this.module = module;
        this.machine = machine;
        symbols = new ModuleSymbols(module, machine, options);
        sections = new Sections(module, symbols, options);
        UnwindIndexSettings index = machine.unwindIndex();
        unwindIndex = index == null ? null : new UnwindIndexWriter(index, machine, module, sections, symbols);
        functions = new EmittedFunction[module.globals().size()];
        String sourceName = module.sourceFileName().replace('\0', '?');
        DebugInfo info = module.debugInfo();
        debug = info == null ? null : new DebugSections(module, info, machine, options.object());
        FileNumbers files = debug == null ? null : debug.files;
        format = options.object()
                ? new ImageFormat(machine, sourceName, options.features(), files)
                : new TextFormat(
                        machine, sourceName, symbols.labelPrefix(), options.features(), options.verbose(), files);
        opening = opening();
    }

    /** Emits the variables and aliases. */
    public void emitData() {
        Output out = format.newOutput();
        new DataEmitter(this, out).run();
        data = out.take();
    }

    /** Writes assembly text or an ELF file, as the options say. */
    public void write(OutputStream stream) throws IOException {
        if (format instanceof TextFormat text) {
            text.write(fragments(), symbols.all(), stream);
        } else {
            ElfWriter.writeObject(machine, image(), stream);
        }
    }

    /** The module as an image, in place of {@link #write}. The options must ask for an object. */
    public Image image() {
        return ((ImageFormat) format).join(fragments(), symbols.all());
    }

    private List<Fragment> fragments() {
        List<Fragment> fragments = new ArrayList<>();
        List<EmittedFunction> emitted = new ArrayList<>();
        fragments.add(opening);
        for (Function function : module.functions()) {
            if (!function.isDeclaration()) {
                EmittedFunction result = present(functions[function.index()], function.name());
                emitted.add(result);
                fragments.add(result.fragment());
            }
        }
        fragments.add(present(data, "the data"));
        fragments.add(tables(emitted));
        return fragments;
    }

    void add(EmittedFunction emitted) {
        functions[emitted.function().index()] = emitted;
    }

    private Fragment opening() {
        Output out = format.newOutput();
        String assembly = module.assembly();
        if (!assembly.isBlank()) {
            ByteSink text = new ByteSink();
            text.put(assembly);
            out.enter(sections.text);
            out.at(module.assemblyPosition());
            out.assembly(text);
        }
        if (debug != null) {
            debug.open(out);
        }
        return out.take();
    }

    /** Passes on what a named list of metadata asks of the linker. */
    private void writeStrings(String list, Section section, Output out) {
        for (String text : module.stringsOf(list)) {
            out.enter(section);
            out.bytes(text.concat("\0"));
        }
    }

    private Fragment tables(List<EmittedFunction> emitted) {
        Output out = format.newOutput();
        symbols.emitCells(out, machine.pointer().bytes());
        new StackMapSection(machine, symbols, out).write(emitted);
        if (debug != null) {
            debug.close(out, described(emitted), describedVariables());
        }
        int stackFlags = 0;
        for (EmittedFunction each : emitted) {
            stackFlags |= each.needsExecutableStack() ? Section.EXECUTE : 0;
        }
        PropertyNote.write(module, machine, out);
        writeStrings(
                ModuleMetadata.LINKER_OPTIONS,
                new Section(".linker-options", Section.Kind.LINKER_OPTIONS, Section.EXCLUDE, 0, null),
                out);
        writeStrings(
                ModuleMetadata.DEPENDENT_LIBRARIES,
                new Section(".deplibs", Section.Kind.DEPENDENT_LIBRARIES, Section.MERGE | Section.STRINGS, 1, null),
                out);
        // Without this note, linkers make the stack executable.
        out.enter(Section.of(".note.GNU-stack", stackFlags));
        return out.take();
    }

    private static List<DescribedFunction> described(List<EmittedFunction> emitted) {
        List<DescribedFunction> described = new ArrayList<>();
        for (EmittedFunction each : emitted) {
            if (each.debug() != null) {
                described.add(each.debug());
            }
        }
        return described;
    }

    private List<DebugSections.Located> describedVariables() {
        List<DebugSections.Located> described = new ArrayList<>();
        for (GlobalVariable variable : module.variables()) {
            if (!variable.debugIds().isEmpty() && !variable.isDeclaration() && symbols.of(variable).defined) {
                described.add(new DebugSections.Located(variable, symbols.of(variable)));
            }
        }
        return described;
    }

    private static <T> T present(@Nullable T part, String name) {
        if (part == null) {
            throw new IllegalStateException(name + " was never emitted");
        }
        return part;
    }
}
