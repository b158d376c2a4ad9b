package dev.inlay.internal.machine.code;

import java.util.Set;

/** How one function is to be compiled, from the flags and its attributes. The driver sets it before lowering. */
public final class FunctionOptions {
    /** The functions that a request applies to. A leaf makes no calls. */
    public enum Scope {
        NONE,
        NON_LEAF,
        ALL
    }

    /** The enabled features, a bit for each of the target's. */
    public long features;

    /** The registers that a feature sets aside: the code neither allocates nor saves them. */
    public RegisterSet reserved = RegisterSet.EMPTY;

    public Scope framePointer = Scope.NONE;

    /** Whether the frame pointer keeps its caller's value where it is not set up. */
    public boolean reservesFramePointer;

    /** The most bytes by which the stack may grow without being touched; 0 for any number. */
    public int probeInterval;

    /** Whether the places where an indirect jump may land are marked, and whether the entry is. */
    public boolean marksLandings;

    public boolean marksEntry;

    public Scope signsReturn = Scope.NONE;
    public boolean signsWithSecondKey;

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
