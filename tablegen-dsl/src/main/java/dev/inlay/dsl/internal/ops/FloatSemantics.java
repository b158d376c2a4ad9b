package dev.inlay.dsl.internal.ops;

import dev.inlay.dsl.ValueType;

/**
 * The part of {@link Semantics} that reads or gives floats. Singles are computed as doubles: for the basic operations
 * a double is wide enough that rounding twice gives the same result.
 */
final class FloatSemantics {
    private FloatSemantics() {}

    static boolean fits(long bits, ValueType source, ValueType type, boolean signed) {
        double whole = truncate(value(bits, source));
        double limit = Math.scalb(1.0, type.laneBits() - (signed ? 1 : 0));
        return whole >= (signed ? -limit : 0) && whole < limit;
    }

    static long evaluate(Op op, ValueType type, ValueType source, long a, long b, long c) {
        if (op == Op.FPEXT_HALF) {
            return bits(fromHalf(a), type);
        }
        if (!source.isFloat()) {
            return op == Op.SITOFP ? fromSigned(a, type) : fromUnsigned(Semantics.unsigned(a, source), type);
        }
        double x = value(a, source);
        double y = value(b, source);
        if (op.isCompare()) {
            return holds(op, x, y) ? 1 : 0;
        }
        long sign = 1L << type.laneBits() - 1;
        return switch (op) {
            case FNEG -> a ^ sign;
            case FABS -> a & ~sign;
            case FCOPYSIGN -> a & ~sign | b & sign;
            case FMA -> bits(fused(x, y, value(c, source), type), type);
            case FPTOSI, FPTOSI_SAT -> Math.max(Semantics.least(type), Math.min(~Semantics.least(type), (long) x));
            case FPTOUI, FPTOUI_SAT -> Semantics.wrap(toUnsigned(x, type), type);
            case FPTRUNC_HALF -> toHalf(x);
            default -> bits(arithmetic(op, x, y), type);
        };
    }

    private static double arithmetic(Op op, double x, double y) {
        return switch (op) {
            case FADD -> x + y;
            case FSUB -> x - y;
            case FMUL -> x * y;
            case FDIV -> x / y;
            case FREM -> x % y;
            case FSQRT -> Math.sqrt(x);
            case FMINNUM -> Double.isNaN(x) || y < x ? y : x;
            case FMAXNUM -> Double.isNaN(x) || y > x ? y : x;
            case FMINIMUM -> Math.min(x, y);
            case FMAXIMUM -> Math.max(x, y);
            case FFLOOR -> Math.floor(x);
            case FCEIL -> Math.ceil(x);
            case FTRUNC -> truncate(x);
            case FRINT, FROUNDEVEN -> Math.rint(x);
            case FROUND -> Math.abs(x - truncate(x)) >= 0.5 ? truncate(x) + Math.signum(x) : truncate(x);
            case FPEXT, FPTRUNC -> x;
            default -> throw new IllegalArgumentException(op + " is not an operation on floats");
        };
    }

    private static boolean holds(Op op, double x, double y) {
        return switch (op) {
            case FOEQ -> x == y;
            case FONE -> x < y || x > y;
            case FOLT -> x < y;
            case FOGT -> x > y;
            case FOLE -> x <= y;
            case FOGE -> x >= y;
            case FUNO -> Double.isNaN(x) || Double.isNaN(y);
            default -> !holds(op.negated(), x, y);
        };
    }

    private static double fused(double x, double y, double z, ValueType type) {
        return isSingle(type) ? Math.fma((float) x, (float) y, (float) z) : Math.fma(x, y, z);
    }

    private static double fromHalf(long half) {
        int exponent = (int) (half >> 10 & 31);
        long fraction = half & 0x3FF;
        double magnitude = exponent == 31
                ? fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
        return (half & 0x8000) == 0 ? magnitude : -magnitude;
    }

    private static long toHalf(double x) {
        long bits = Double.doubleToRawLongBits(x);
        long sign = bits >> 48 & 0x8000;
        if (Double.isNaN(x)) {
            return sign | 0x7E00 | (bits >> 42 & 0x3FF);
        }
        // The significand's leading one adds to the exponent, and so does a carry out of it.
        int exponent = Math.max(-14, Math.getExponent(x));
        double significand = Math.rint(Math.scalb(Math.abs(x), 10 - exponent));
        return sign | (long) Math.min(0x7C00, (exponent + 14) * 0x400 + significand);
    }

    private static double truncate(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    private static long toUnsigned(double x, ValueType type) {
        if (x >= Math.scalb(1.0, type.laneBits())) {
            return -1;
        }
        return x >= 0x1p63 ? (long) (x - 0x1p63) + Long.MIN_VALUE : Math.max(0, (long) x);
    }

    private static long fromSigned(long value, ValueType type) {
        return bits(isSingle(type) ? (double) (float) value : (double) value, type);
    }

    private static long fromUnsigned(long value, ValueType type) {
        // Halving keeps the lowest bit, so that rounding still sees whether anything was lost.
        return value >= 0
                ? fromSigned(value, type)
                : bits(2 * value(fromSigned(value >>> 1 | value & 1, type), type), type);
    }

    private static double value(long bits, ValueType type) {
        return isSingle(type) ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private static long bits(double value, ValueType type) {
        return isSingle(type)
                ? Integer.toUnsignedLong(Float.floatToIntBits((float) value))
                : Double.doubleToLongBits(value);
    }

    private static boolean isSingle(ValueType type) {
        return type.laneBits() == Float.SIZE;
    }
}
