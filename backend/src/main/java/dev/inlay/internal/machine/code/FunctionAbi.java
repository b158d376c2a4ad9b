package dev.inlay.internal.machine.code;

/** What a function's convention, attributes and calls ask of its frame. It is complete once the DAG is legal. */
public final class FunctionAbi {
    /** The registers that the function's own convention makes it preserve. */
    public RegisterSet preserved = RegisterSet.EMPTY;

    /** Those of them of which only the low 64 bits must be preserved. */
    public RegisterSet halfPreserved = RegisterSet.EMPTY;

    /** The register that is to get the parameter which arrives in the scratch register, if there is one. */
    public int scratchParameter = Register.NONE;

    public int stackAlignment;

    /** The alignment that the stack has on entry, if that may be less than {@link #stackAlignment}; else 0. */
    public int entryAlignment;

    /** The bytes below the stack pointer that the function may use. */
    public int redZone;

    /** The interval at which a large frame must be touched as it is allocated; 0 if it need not be. */
    public int probeInterval;

    /** Whether the frame pointer is set up, and so not allocated. */
    public boolean needsFramePointer;

    /** Whether the stack pointer moves after the prologue, so that slots are reached through the frame pointer. */
    public boolean hasDynamicStack;

    /** Whether the function has no prologue and no epilogue. */
    public boolean naked;

    /** Whether it writes code for a nested function, which front ends expect to run from the stack. */
    public boolean writesTrampolines;

    /** The most stack that one call's arguments take. */
    public int outgoingBytes;

    /** The greatest alignment that a slot can be known to have. */
    public int slotAlignment() {
        return entryAlignment != 0 ? entryAlignment : stackAlignment;
    }

    void clear() {
        scratchParameter = Register.NONE;
        entryAlignment = 0;
        redZone = 0;
        probeInterval = 0;
        needsFramePointer = false;
        hasDynamicStack = false;
        naked = false;
        writesTrampolines = false;
        outgoingBytes = 0;
    }
}
