package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;

/** The shape of a function's frame, as frame lowering decides it. */
public final class FramePlan {
    /** The bytes from the stack pointer after the prologue up to its value before the call. */
    public long bytes;

    /** Where the frame pointer points, as the offset that an incoming slot there would have. */
    public long framePointerOffset;

    /** The block that starts with the prologue. Blocks that it does not lead to have no frame. */
    public int prologueBlock;

    /** Whether the prologue starts by signing the return address. */
    public boolean signsReturn;

    /** The saved registers, from the highest address down. */
    public final IntList saved = new IntList();
    /** How far below the caller's stack pointer each lies. */
    public final LongList savedDepths = new LongList();

    void clear() {
        saved.clear();
        savedDepths.clear();
        bytes = 0;
        signsReturn = false;
        prologueBlock = Blocks.ENTRY;
    }
}
