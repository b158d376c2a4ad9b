package dev.inlay.dsl.internal.legal;

import dev.inlay.dsl.internal.ops.Op;

/** How a comparison is put so that a branch or a select takes it directly. */
public enum Fusion {
    AS_IS(false, false),
    SWAPPED(true, false),
    NEGATED(false, true),
    NEGATED_SWAPPED(true, true);

    private final boolean swaps;
    private final boolean negates;

    Fusion(boolean swaps, boolean negates) {
        this.swaps = swaps;
        this.negates = negates;
    }

    /** Whether the comparison's operands are exchanged. */
    public boolean swaps() {
        return swaps;
    }

    /** Whether the user's two outcomes are exchanged. */
    public boolean negates() {
        return negates;
    }

    /** The comparison that takes the place of another. */
    public Op applyTo(Op compare) {
        Op negated = negates ? compare.negated() : compare;
        return swaps ? negated.swapped() : negated;
    }
}
