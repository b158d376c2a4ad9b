package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.Function;
import dev.inlay.internal.object.dwarf.DescribedFunction;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Fragment;
import org.jspecify.annotations.Nullable;

/** A function's own output, and what the tables that span the module need to know about it. */
record EmittedFunction(
        Function function,
        Fragment fragment,
        Symbol start,
        Symbol end,
        boolean needsExecutableStack,
        @Nullable FrameMap stackMaps,
        @Nullable DescribedFunction debug) {}
