package dev.inlay.internal.machine;

import dev.inlay.internal.support.ByteSink;

/** Spells the operands whose text the target does not decide. */
public interface OperandNames {
    /** Appends a symbol's name, without any offset. */
    void symbol(int symbol, ByteSink out);

    void block(int block, ByteSink out);
}
