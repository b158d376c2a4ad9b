package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.DeepStack;
import dev.inlay.internal.support.Place;
import dev.inlay.internal.support.Source;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One compilation's view of a draft. Positions count its globals and instructions, in the order of its text. */
public final class BuiltSource implements ModuleSource {
    /** About what an instruction takes in text. */
    private static final int BYTES_PER_INSTRUCTION = 40;

    private final String name;
    private final Draft draft;
    private final List<GlobalValue> globals;

    /** The position of each global, and the one after the last. A function's instructions follow its own. */
    private final int[] positions;

    private @Nullable ModuleCopier copier;

    /**
     * A source whose builder must rest until the compilation is over.
     *
     * @throws IllegalStateException if a block has not been ended
     */
    public BuiltSource(String name, BuiltModule module) {
        this.name = name;
        draft = module.draft;
        draft.finish();
        globals = draft.globals();
        positions = new int[globals.size() + 1];
        for (int index = 0; index < globals.size(); index++) {
            int extent = globals.get(index) instanceof Function function && function.hasBody()
                    ? draft.body(function).extent()
                    : 0;
            positions[index + 1] = positions[index] + 1 + extent;
        }
    }

    /** About how long the module's text would be. */
    public long size() {
        return (long) positions[globals.size()] * BYTES_PER_INSTRUCTION;
    }

    @Override
    public Header header() {
        return new Header(draft.triple, CompileError.NO_POSITION, CompileError.NO_POSITION);
    }

    @Override
    public IrModule read(String defaultLayout) {
        DeepStack.requireFor(draft.nesting());
        DataLayout layout = draft.layout != null ? draft.layout : new DataLayout(defaultLayout);
        copier = new ModuleCopier(draft, new IrModule(draft.triple, layout));
        return copier.copy(globals, positions);
    }

    @Override
    public BodyReader newBodyReader() {
        return new DraftReader(draft, globals, Objects.requireNonNull(copier));
    }

    @Override
    public int bodySize(Function function) {
        return function.hasBody()
                ? (positions[function.index() + 1] - function.position() - 1) * BYTES_PER_INSTRUCTION
                : 0;
    }

    /** The user's location if there is one, and otherwise the line of the draft's text. */
    @Override
    public Place describe(int position) {
        if (position == CompileError.NO_POSITION) {
            return Place.wholeFile(name);
        }
        int found = Arrays.binarySearch(positions, position);
        int index = found >= 0 ? found : -found - 2;
        GlobalValue global = globals.get(index);
        int instruction = Body.NONE;
        if (found < 0) {
            DraftBody body = draft.body((Function) global);
            instruction = body.instructionAt(position - positions[index] - 1);
            if (body.body.debugLocation(instruction) != DebugInfo.NONE) {
                return draft.debug.describe(body.body.debugLocation(instruction));
            }
        }
        Place given = draft.debug.places.get(global);
        if (given != null) {
            return given;
        }
        DraftPrinter printer = new DraftPrinter(draft);
        printer.seek(global, instruction);
        return Source.of(name, printer.print(null)).describe(printer.found());
    }

    @Override
    public byte[] reproducer() {
        return draft.text().getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public byte[] reproducer(Function kept) {
        return new DraftPrinter(draft).print(globals.get(kept.index())).getBytes(StandardCharsets.UTF_8);
    }
}
