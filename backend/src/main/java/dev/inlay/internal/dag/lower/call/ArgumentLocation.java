package dev.inlay.internal.dag.lower.call;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Type;
import java.util.Objects;

/**
 * Where one piece of a signature travels.
 *
 * @param carrier the type as which it travels
 * @param registers for the carrier's parts, in the order of memory; those left over are on the stack
 * @param offset from the stack pointer at the call, of whatever is on the stack
 */
record ArgumentLocation(Kind kind, ArgumentPiece piece, Type carrier, int[] registers, long offset) {
    enum Kind {
        /** The value itself. */
        VALUE,
        /** A float in the upper half of its register. Another piece has the lower half. */
        UPPER_HALF,
        /** The address of a copy of the value. */
        REFERENCE,
        /** A copy of the object that the value points to, on the stack. Its first words may be in registers. */
        OBJECT,
        /** The address of a copy of the object that the value points to. */
        OBJECT_REFERENCE,
        /** What the value points to, in a register that the callee may change. */
        ERROR,
        /** A result on the stack of 80-bit floats. */
        EXTENDED
    }

    Type type() {
        return piece.type();
    }

    Attributes attributes() {
        return piece.attributes();
    }

    boolean isExtended() {
        return piece.leaf().isInteger() && (isSigned() || attributes().has(Attribute.ZEROEXT));
    }

    boolean isSigned() {
        return attributes().has(Attribute.SIGNEXT);
    }

    /** Whether what travels is the address of memory that the sender provides. */
    boolean isIndirect() {
        return kind == Kind.REFERENCE || kind == Kind.OBJECT_REFERENCE;
    }

    /** The place of the address itself, for an {@linkplain #isIndirect indirect} piece. */
    ArgumentLocation ofAddress() {
        return new ArgumentLocation(Kind.VALUE, ArgumentPiece.ADDRESS, Type.PTR, registers, offset);
    }

    /** The type of the object that a {@code byval} argument points to. */
    Type object() {
        return Objects.requireNonNull(attributes().type());
    }
}
