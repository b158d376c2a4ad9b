package dev.inlay.internal.jit;

import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Does for an image what the dynamic linker does for a library: tells the unwinder and the tools, and starts and ends it. */
final class RuntimeRegistry {
    private static final String UNWIND_RULES = ".eh_frame";

    private final HostProcess process;
    private final @Nullable GdbInterface debugger;
    private final @Nullable Path perfMap;
    private final long registerFrames;
    private final long deregisterFrames;
    private final long runExitHandlers;

    RuntimeRegistry(
            HostProcess process, SharedLibraries libraries, @Nullable GdbInterface debugger, boolean tellsPerf) {
        this.process = process;
        this.debugger = debugger;
        // perf looks nowhere else.
        perfMap = tellsPerf ? Path.of("/tmp/perf-" + ProcessHandle.current().pid() + ".map") : null;
        registerFrames = libraries.require("__register_frame");
        deregisterFrames = libraries.require("__deregister_frame");
        runExitHandlers = process.libraryFunction("__cxa_finalize");
    }

    boolean tellsDebugger() {
        return debugger != null;
    }

    void add(LoadedImage image, boolean announced) {
        LinkedProgram program = image.program();
        LinkedProgram.Placed rules = program.section(UNWIND_RULES);
        if (rules != null) {
            process.call(registerFrames, rules.address());
        }
        if (announced && debugger != null) {
            image.debuggerEntry = debugger.add(image.placement);
        }
        runAll(program, Section.Kind.CONSTRUCTORS, false);
        if (announced && perfMap != null) {
            tellPerf(program, perfMap);
        }
    }

    void remove(LoadedImage image) {
        LinkedProgram program = image.program();
        // C++ registers its destructors under __dso_handle, which is the image's start.
        process.call(runExitHandlers, image.placement.base());
        runAll(program, Section.Kind.DESTRUCTORS, true);
        if (debugger != null && image.debuggerEntry != 0) {
            debugger.remove(image.debuggerEntry);
        }
        LinkedProgram.Placed rules = program.section(UNWIND_RULES);
        if (rules != null) {
            process.call(deregisterFrames, rules.address());
        }
    }

    void close() {
        if (debugger != null) {
            debugger.close();
        }
    }

    private void runAll(LinkedProgram program, Section.Kind kind, boolean backwards) {
        for (LinkedProgram.Placed placed : program.sections()) {
            if (placed.section().kind() == kind) {
                ByteBuffer table = process.memory(placed.address(), placed.bytes().length);
                int count = table.capacity() / Long.BYTES;
                for (int index = 0; index < count; index++) {
                    process.call(table.getLong(Long.BYTES * (backwards ? count - 1 - index : index)));
                }
            }
        }
    }

    private static void tellPerf(LinkedProgram program, Path map) {
        StringBuilder lines = new StringBuilder();
        for (LinkedProgram.Located located : program.symbols()) {
            Symbol symbol = located.symbol();
            if (symbol.type == Symbol.Type.FUNCTION && located.section() != null) {
                lines.append(Long.toHexString(located.address()))
                        .append(' ')
                        .append(Long.toHexString(symbol.size))
                        .append(' ')
                        .append(Spelling.forMessage(symbol.name))
                        .append('\n');
            }
        }
        try {
            Files.writeString(
                    map, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND, LinkOption.NOFOLLOW_LINKS);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot write " + map, failure);
        }
    }
}
