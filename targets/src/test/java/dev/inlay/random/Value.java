package dev.inlay.random;

import java.math.BigInteger;
import java.util.List;

/** A named value, or a constant, which alone has lanes here. A lane is the unsigned integer of its bits. */
record Value(Type type, String name, List<BigInteger> lanes) {
    static Value constant(Type type, List<BigInteger> lanes) {
        return new Value(type, type.literal(lanes), lanes);
    }

    static Value splat(Type type, long value) {
        return constant(type, type.each(lane -> BigInteger.valueOf(value)));
    }

    /** The spelling as an operand, with the type. */
    @Override
    public String toString() {
        return type + " " + name;
    }
}
