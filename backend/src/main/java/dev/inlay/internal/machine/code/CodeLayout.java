package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;

/** Where a function's blocks lie, as block layout decides it. */
public final class CodeLayout {
    /** The blocks in the order of emission. Any other block is dropped. */
    public final IntList order = new IntList();

    /** Where each block starts within the function, by block. Exact unless there is inline assembly. */
    public final IntList offsets = new IntList();

    /** The bytes to which no-ops align each block, by block. */
    public final IntList alignments = new IntList();

    /** Filled only if the output is {@linkplain FunctionOptions#encoded bytes}. */
    public final EncodingCache encodings = new EncodingCache();

    /** The size of the code. */
    public int bytes;

    void clear() {
        order.clear();
        encodings.clear();
    }
}
