package dev.inlay.dsl;

import java.util.Locale;

/**
 * The types to which generic lowering reduces all others. {@link #I8} and {@link #I16} occur only as lanes; narrow
 * scalars, booleans included, travel as {@link #I32}, and pointers as the integer of their width.
 *
 * <p>The <em>wide</em> types are twice as long as the other vectors. Lowering does not depend on them: pairs of vectors
 * become wide ones for just those operations that a target has on them.
 */
public enum ValueType {
    /** The type of an operation without a result. */
    VOID(0, 1, false),
    I8(8, 1, false),
    I16(16, 1, false),
    I32(32, 1, false),
    I64(64, 1, false),
    F32(32, 1, true),
    F64(64, 1, true),
    V16I8(8, 16, false),
    V8I16(16, 8, false),
    V4I32(32, 4, false),
    V2I64(64, 2, false),
    V4F32(32, 4, true),
    V2F64(64, 2, true),
    V32I8(8, 32, false),
    V16I16(16, 16, false),
    V8I32(32, 8, false),
    V4I64(64, 4, false),
    V8F32(32, 8, true),
    V4F64(64, 4, true);

    private static final ValueType[] ALL = values();
    private static final int VECTOR_TYPES = 6;

    private final int laneBits;
    private final int lanes;
    private final boolean floating;

    ValueType(int laneBits, int lanes, boolean floating) {
        this.laneBits = laneBits;
        this.lanes = lanes;
        this.floating = floating;
    }

    public int bits() {
        return laneBits * lanes;
    }

    public int bytes() {
        return bits() / Byte.SIZE;
    }

    public int lanes() {
        return lanes;
    }

    public int laneBits() {
        return laneBits;
    }

    public boolean isVector() {
        return lanes > 1;
    }

    /** Whether it is one of the vectors that are twice as long as the others. */
    public boolean isWide() {
        return compareTo(V32I8) >= 0;
    }

    /** The type of each half of a wide vector; any other type is itself. */
    public ValueType narrow() {
        return isWide() ? ALL[ordinal() - VECTOR_TYPES] : this;
    }

    /** The wide vector with the same lanes as this one; a scalar is itself. */
    public ValueType wide() {
        return isVector() && !isWide() ? ALL[ordinal() + VECTOR_TYPES] : this;
    }

    /** Whether it is a float or a vector of floats. */
    public boolean isFloat() {
        return floating;
    }

    /** Whether it is a scalar integer. */
    public boolean isInteger() {
        return !floating && lanes == 1 && this != VOID;
    }

    /** The type of one lane; a scalar's is itself. */
    public ValueType lane() {
        if (floating) {
            return laneBits == 32 ? F32 : F64;
        }
        return laneBits == 8 ? I8 : laneBits == 16 ? I16 : laneBits == 32 ? I32 : laneBits == 64 ? I64 : VOID;
    }

    /** The type that carries one lane outside a vector. */
    public ValueType scalar() {
        return laneBits == 8 || laneBits == 16 ? I32 : lane();
    }

    /** The integer type of the same shape. */
    public ValueType asInteger() {
        if (isWide()) {
            return narrow().asInteger().wide();
        }
        return this == F32 ? I32 : this == F64 ? I64 : this == V4F32 ? V4I32 : this == V2F64 ? V2I64 : this;
    }

    /** The spelling in patterns. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
