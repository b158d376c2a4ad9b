package dev.inlay.internal.dag.lower.call;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Type;
import java.util.Objects;

/**
 * Where one scalar or vector of a signature travels.
 *
 * @param type its type in the IR
 * @param carrier the type as which it travels
 * @param attributes those of the argument or result, if this is all of it
 * @param registers for the carrier's parts, in the order of memory; those left over are on the stack
 * @param offset from the stack pointer at the call, of whatever is on the stack
 */
record ArgumentLocation(Kind kind, Type type, Type carrier, Attributes attributes, int[] registers, long offset) {
    enum Kind {
        /** The value itself. */
        VALUE,
        /** The address of a copy of the value. */
        REFERENCE,
        /** A copy of the object that the value points to, on the stack. */
        OBJECT,
        /** The address of a copy of the object that the value points to. */
        OBJECT_REFERENCE,
        /** What the value points to, in a register that the callee may change. */
        ERROR,
        /** An 80-bit result, which has a place of its own. */
        EXTENDED
    }

    boolean isExtended() {
        return type.isInteger() && (attributes.has(Attribute.SIGNEXT) || attributes.has(Attribute.ZEROEXT));
    }

    boolean isSigned() {
        return attributes.has(Attribute.SIGNEXT);
    }

    /** The type of the object that a {@code byval} argument points to. */
    Type object() {
        return Objects.requireNonNull(attributes.type());
    }
}
