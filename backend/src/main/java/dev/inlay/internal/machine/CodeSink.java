package dev.inlay.internal.machine;

import dev.inlay.internal.support.ByteSink;

/** Receives encoded instructions. Offsets count from the start of {@link #bytes}. */
public interface CodeSink {
    /** Stands for the instruction's own address in {@link #relocate}. */
    int INSTRUCTION_START = -1;

    ByteSink bytes();

    /** Where a block starts. Layout has fixed every offset before anything is encoded. */
    int offsetOf(int block);

    /** Asks for a relocation against one of the function's symbols, or {@link #INSTRUCTION_START}. */
    void relocate(int offset, int type, int symbol, long addend);
}
