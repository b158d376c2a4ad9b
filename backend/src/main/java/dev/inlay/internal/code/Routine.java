package dev.inlay.internal.code;

import dev.inlay.internal.util.IntList;

/** What every stage knows about the function being compiled. One instance serves a thread's functions in turn. */
public final class Routine {
    public final Blocks blocks = new Blocks();
    /** Current from the end of lowering; a stage that changes the blocks computes it again. */
    public final Loops loops = new Loops(blocks);

    public final Slots slots = new Slots();
    public final Symbols symbols = new Symbols();
    public final ExceptionTable exceptions = new ExceptionTable();

    /** The blocks in the order of emission, filled by layout. Any other block is dropped. */
    public final IntList layout = new IntList();

    /** Where each block starts within the function, by block; set by layout. Exact unless there is inline assembly. */
    public final IntList blockOffsets = new IntList();

    /** The bytes to which no-ops align each block, by block; set by layout. */
    public final IntList alignments = new IntList();

    /** Filled by layout, if {@link #encoded}. */
    public final Encodings encodings = new Encodings();

    /** Whether the output is bytes, and not text. */
    public boolean encoded;

    /** The size of the code, set by layout. */
    public int codeBytes;

    /** The enabled features, a bit for each of the target's. */
    public long features;

    public boolean optimize;
    public boolean optimizeForSize;
    public boolean positionIndependent;

    /** Whether a statepoint's roots may stay in registers that its callee preserves. */
    public boolean rootsInRegisters;

    /** Whether the IR uses a stale reference in a harmless way, which the allocation's checker must then allow. */
    public boolean usesStaleReferences;

    /** The registers that the function's own convention makes it preserve. Set by lowering, like those below. */
    public RegisterSet preserved = RegisterSet.EMPTY;

    public int stackAlignment;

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

    /** The most stack that one call's arguments take. */
    public int outgoingBytes;

    /** The registers that the code writes, set by register allocation. */
    public RegisterSet written = RegisterSet.EMPTY;

    /** The bytes from the stack pointer after the prologue up to its value before the call, set by frame layout. */
    public long frameBytes;

    /** Where the frame pointer points, as the offset that an incoming slot there would have; set by frame layout. */
    public long framePointerOffset;

    /** The block that starts with the prologue, set by frame layout. Blocks that it does not lead to have no frame. */
    public int prologueBlock;

    public void clear() {
        blocks.clear();
        slots.clear();
        symbols.clear();
        exceptions.clear();
        layout.clear();
        encodings.clear();
        redZone = 0;
        probeInterval = 0;
        needsFramePointer = false;
        hasDynamicStack = false;
        naked = false;
        usesStaleReferences = false;
        outgoingBytes = 0;
        written = RegisterSet.EMPTY;
        frameBytes = 0;
        prologueBlock = Blocks.ENTRY;
    }
}
