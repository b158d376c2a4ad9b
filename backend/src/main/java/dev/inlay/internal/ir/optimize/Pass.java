package dev.inlay.internal.ir.optimize;

import java.util.Locale;

/** The passes of the optimiser, by the names under which they are printed, timed and skipped. */
public enum Pass {
    INLINE,
    SROA,
    GVN,
    SIMPLIFY_CFG,
    THREAD_JUMPS,
    ROTATE,
    LICM,
    UNROLL,
    WIDEN,
    DSE,
    IF_CONVERT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
