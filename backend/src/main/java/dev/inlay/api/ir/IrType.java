package dev.inlay.api.ir;

import dev.inlay.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/** A type. The constants here serve every module; {@link IrBuilder} makes the others, for its own module. */
public final class IrType {
    /** The result type of a function that returns nothing. */
    public static final IrType VOID = new IrType(Type.VOID);

    /** A boolean. */
    public static final IrType I1 = new IrType(Type.I1);

    /** An 8-bit integer. */
    public static final IrType I8 = new IrType(Type.I8);

    /** A 16-bit integer. */
    public static final IrType I16 = new IrType(Type.I16);

    /** A 32-bit integer. */
    public static final IrType I32 = new IrType(Type.I32);

    /** A 64-bit integer. */
    public static final IrType I64 = new IrType(Type.I64);

    /** A 128-bit integer. */
    public static final IrType I128 = new IrType(Type.I128);

    /** An IEEE 754 half-precision number. */
    public static final IrType HALF = new IrType(Type.HALF);

    /** A 16-bit number with the range of a {@link #FLOAT}. */
    public static final IrType BFLOAT = new IrType(Type.BFLOAT);

    /** An IEEE 754 single-precision number. */
    public static final IrType FLOAT = new IrType(Type.FLOAT);

    /** An IEEE 754 double-precision number. */
    public static final IrType DOUBLE = new IrType(Type.DOUBLE);

    /** An 80-bit extended-precision number. */
    public static final IrType FP80 = new IrType(Type.FP80);

    /** An IEEE 754 quadruple-precision number. */
    public static final IrType FP128 = new IrType(Type.FP128);

    /** A pointer that no collector follows. */
    public static final IrType PTR = new IrType(Type.PTR);

    /** What some intrinsics yield for others to take. */
    public static final IrType TOKEN = new IrType(Type.TOKEN);

    /** The type of an intrinsic's {@linkplain Value#metadata metadata} argument. */
    public static final IrType METADATA = new IrType(Type.METADATA);

    final Type type;

    IrType(Type type) {
        this.type = type;
    }

    Type function() {
        Checks.require(type.isFunction(), "expected a function type", type);
        return type;
    }

    Type sized() {
        Checks.require(type.isSized(), "expected a type with a size", type);
        return type;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IrType that && type == that.type;
    }

    @Override
    public int hashCode() {
        return type.id();
    }

    /** The type as LLVM spells it. */
    @Override
    public String toString() {
        return type.toString();
    }
}
