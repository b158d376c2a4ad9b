package dev.inlay.internal.dag.lower.floating;

import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;
import java.math.BigInteger;

/** The layout of a binary float: a sign, an exponent and a significand, from the top down. */
enum FloatFormat {
    HALF(5, 10, "hf"),
    BFLOAT(8, 7, "bf"),
    SINGLE(8, 23, "sf"),
    DOUBLE(11, 52, "df"),
    /** The only format that stores the digit before the point. */
    EXTENDED(15, 63, "xf"),
    QUAD(15, 112, "tf");

    final int exponentBits;

    /** The digits after the point. */
    final int fractionBits;

    /** What stands for the format in the names of the compiler's run-time routines. */
    final String mode;

    FloatFormat(int exponentBits, int fractionBits, String mode) {
        this.exponentBits = exponentBits;
        this.fractionBits = fractionBits;
        this.mode = mode;
    }

    static FloatFormat of(LoweringContext context, Type type) {
        return switch (type.kind()) {
            case HALF -> HALF;
            case BFLOAT -> BFLOAT;
            case FLOAT -> SINGLE;
            case DOUBLE -> DOUBLE;
            case FP80 -> EXTENDED;
            case FP128 -> QUAD;
            default -> throw context.error("arithmetic on " + type + " is not supported");
        };
    }

    /** The place of the exponent's lowest bit. */
    int exponentShift() {
        return this == EXTENDED ? fractionBits + 1 : fractionBits;
    }

    int bits() {
        return 1 + exponentBits + exponentShift();
    }

    int bias() {
        return (1 << (exponentBits - 1)) - 1;
    }

    /** The stored exponent of infinities and NaNs. */
    int topExponent() {
        return (1 << exponentBits) - 1;
    }

    /** The bits of the normal power of two with a stored exponent; infinity from {@link #topExponent} on. */
    BigInteger power(int storedExponent) {
        BigInteger bits =
                BigInteger.valueOf(Math.min(storedExponent, topExponent())).shiftLeft(exponentShift());
        return this == EXTENDED ? bits.setBit(fractionBits) : bits;
    }

    /** The bits of the greatest finite number. */
    BigInteger greatest() {
        return BigInteger.valueOf(topExponent()).shiftLeft(exponentShift()).subtract(BigInteger.ONE);
    }
}
