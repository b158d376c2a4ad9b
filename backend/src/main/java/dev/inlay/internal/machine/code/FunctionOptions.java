package dev.inlay.internal.machine.code;

import java.util.Set;

/** How one function is to be compiled, from the flags and its attributes. The driver sets it before lowering. */
public final class FunctionOptions {
    /** The enabled features, a bit for each of the target's. */
    public long features;

    /** The names of the processor and of all its features that are on, whether or not the target's records use them. */
    public Set<String> featureNames = Set.of();

    public boolean optimize;
    public boolean optimizeForSize;
    public boolean positionIndependent;

    /** Whether the output is bytes, and not text. */
    public boolean encoded;

    /** Whether a statepoint's roots may stay in registers that its callee preserves. */
    public boolean rootsInRegisters;

    /** Whether the IR uses a stale reference in a harmless way, which the allocation's checker must then allow. */
    public boolean usesStaleReferences;
}
