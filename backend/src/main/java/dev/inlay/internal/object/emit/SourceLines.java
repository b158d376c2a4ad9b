package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.object.output.Output;
import org.jspecify.annotations.Nullable;

/** Follows one function's instructions, and tells the output whenever their place in the source changes. */
final class SourceLines {
    final DebugInfo.Subprogram subprogram;

    private final DebugInfo info;
    private final Body body;
    private final Output out;
    private int current = DebugInfo.NONE;
    private boolean inPrologue = true;

    private SourceLines(DebugInfo info, DebugInfo.Subprogram subprogram, Body body, Output out) {
        this.info = info;
        this.subprogram = subprogram;
        this.body = body;
        this.out = out;
    }

    /** Null for a function without debug information. */
    static @Nullable SourceLines of(DebugInfo info, Body body, Output out) {
        int id = body.function().debugId();
        DebugInfo.Subprogram subprogram = id == DebugInfo.NONE ? null : info.subprogram(id);
        return subprogram == null ? null : new SourceLines(info, subprogram, body, out);
    }

    void open() {
        int line = subprogram.scopeLine() != 0 ? subprogram.scopeLine() : subprogram.line();
        out.line(new DebugInfo.Location(subprogram.file(), Math.max(line, 1), 0), false);
    }

    /** An instruction without a line of its own counts as part of the one before it. */
    void reach(int origin) {
        int id = origin == MachineCode.NONE ? DebugInfo.NONE : body.debugLocation(origin);
        if (id == DebugInfo.NONE || id == current) {
            return;
        }
        current = id;
        DebugInfo.Location location = info.location(id);
        if (location != null && location.line() > 0) {
            out.line(location, inPrologue);
            inPrologue = false;
        }
    }
}
