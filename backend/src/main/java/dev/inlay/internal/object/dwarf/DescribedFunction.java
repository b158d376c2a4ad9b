package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.Function;

/** What is left of a function's debug information once its code is out: its entries, without names or types yet. */
public final class DescribedFunction {
    final Function function;
    final Die entry;
    final Die.Span code;

    /** The subprograms that are inlined in it. */
    final int[] inlined;

    DescribedFunction(Function function, Die entry, Die.Span code, int[] inlined) {
        this.function = function;
        this.entry = entry;
        this.code = code;
        this.inlined = inlined;
    }
}
