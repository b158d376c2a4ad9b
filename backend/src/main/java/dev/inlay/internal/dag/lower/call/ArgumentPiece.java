package dev.inlay.internal.dag.lower.call;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Type;

/**
 * What is placed at one time: a scalar, or a lane or a register's worth of a vector.
 *
 * @param leaf the scalar or vector of the signature, with aggregates taken apart, of which this is a piece
 * @param index which of the leaf's {@code count} pieces this is
 * @param alone whether the leaf is all of its argument or result
 * @param attributes those of the argument or result, if the leaf is all of it
 */
record ArgumentPiece(Type leaf, Type type, int index, int count, boolean alone, Attributes attributes) {
    static final ArgumentPiece ADDRESS = whole(Type.PTR, true, Attributes.NONE);

    static ArgumentPiece whole(Type leaf, boolean alone, Attributes attributes) {
        return new ArgumentPiece(leaf, leaf, 0, 1, alone, attributes);
    }

    boolean isLast() {
        return index == count - 1;
    }
}
