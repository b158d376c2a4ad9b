package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.UniformShifts;

/**
 * Divides by a constant by multiplying with its reciprocal, scaled by a power of two and rounded up. The rounding adds
 * an excess to each unit of the dividend; the quotient is exact while all of it together stays below one.
 *
 * <pre>
 * udiv x, 10   ->   lshr (mulhu x, 0xCCCCCCCD), 3
 * </pre>
 */
final class DivisionByConstant extends Rules {
    /** About what a division takes, in simple instructions. */
    private static final int DIVIDE_COST = 12;

    private final Legality legality;

    DivisionByConstant(DagBuilder build, Legality legality) {
        super(build);
        this.legality = legality;
    }

    int byConstant(Op op, int dividend, int divisor) {
        if (!isConstant(divisor) || value(divisor) == 0) {
            return NONE;
        }
        ValueType type = dag.type(dividend);
        boolean signed = (op == Op.SDIV || op == Op.SREM) && (value(divisor) < 0 || !isNonNegative(dividend));
        boolean remainder = op == Op.SREM || op == Op.UREM;
        long magnitude = Semantics.unsigned(signed ? Math.abs(value(divisor)) : value(divisor), type);
        boolean powerOfTwo = Long.bitCount(magnitude) == 1;
        if (remainder && powerOfTwo && !signed) {
            return build.withConstant(Op.AND, dividend, magnitude - 1);
        }
        if (!powerOfTwo && (!pays(op, type, signed) || magnitude >>> type.laneBits() - 1 != 0)) {
            return NONE;
        }
        int quotient = signed ? signed(dividend, magnitude) : unsigned(dividend, magnitude);
        if (remainder) {
            return build.binary(Op.SUB, dividend, build.withConstant(Op.MUL, quotient, magnitude));
        }
        return signed && value(divisor) < 0 ? negate(quotient) : quotient;
    }

    private boolean pays(Op op, ValueType type, boolean signed) {
        if (!dag.function.options.optimize || dag.function.options.optimizeForSize) {
            return false;
        }
        int multiply = legality.instructions(signed ? Op.MULHS : Op.MULHU, type, type);
        return multiply < legality.instructions(op, type, type) + DIVIDE_COST;
    }

    private int unsigned(int dividend, long divisor) {
        int log = Long.SIZE - 1 - Long.numberOfLeadingZeros(divisor);
        if (Long.bitCount(divisor) == 1) {
            return shiftRight(Op.LSHR, dividend, log);
        }
        int width = width(dividend);
        long factor = reciprocal(width + log, divisor);
        if (isNonNegative(dividend) || excess(factor, divisor, width + log) <= 1L << log) {
            return highProduct(dividend, factor, log, false);
        }
        int zeros = Long.numberOfTrailingZeros(divisor);
        if (zeros > 0) {
            int reduced = shiftRight(Op.LSHR, dividend, zeros);
            return highProduct(reduced, reciprocal(width + log - zeros, divisor >>> zeros), log - zeros, false);
        }
        // The exact factor has one bit too many. Adding the dividend stands for that bit, halved so as not to overflow.
        int partial = highProduct(dividend, reciprocal(width + log + 1, divisor), 0, false);
        int half = shiftRight(Op.LSHR, build.binary(Op.SUB, dividend, partial), 1);
        return shiftRight(Op.LSHR, build.binary(Op.ADD, half, partial), log);
    }

    private int signed(int dividend, long divisor) {
        int width = width(dividend);
        int log = Long.SIZE - 1 - Long.numberOfLeadingZeros(divisor);
        if (divisor == 1) {
            return dividend;
        }
        if (Long.bitCount(divisor) == 1) {
            int sign = log == 1 ? dividend : shiftRight(Op.ASHR, dividend, width - 1);
            int bias = shiftRight(Op.LSHR, sign, width - log);
            return shiftRight(Op.ASHR, build.binary(Op.ADD, dividend, bias), log);
        }
        int shift = excess(reciprocal(width + log - 1, divisor), divisor, width + log - 1) < 1L << log ? log - 1 : log;
        int floor = highProduct(dividend, reciprocal(width + shift, divisor), shift, true);
        return build.binary(Op.ADD, floor, shiftRight(Op.LSHR, dividend, width - 1));
    }

    /** The upper half of the product with an unsigned factor, shifted right. */
    private int highProduct(int value, long factor, int shift, boolean signed) {
        ValueType type = dag.type(value);
        Op kind = signed ? Op.ASHR : Op.LSHR;
        if (type == ValueType.I32 && legality.target().holds(ValueType.I64)) {
            int product = build.withConstant(
                    Op.MUL, build.resize(value, ValueType.I64, signed), Semantics.unsigned(factor, type));
            return build.resize(shiftRight(kind, product, Integer.SIZE + shift), type, signed);
        }
        int high = build.withConstant(signed ? Op.MULHS : Op.MULHU, value, factor);
        if (signed && Semantics.wrap(factor, type) < 0) {
            high = build.binary(Op.ADD, high, value);
        }
        return shiftRight(kind, high, shift);
    }

    private int shiftRight(Op op, int value, int count) {
        return count == 0
                ? value
                : UniformShifts.build(build, legality.target(), op, value, build.constant(ValueType.I32, count));
    }

    /** The low 64 bits of two to the power, divided by the divisor and rounded up. */
    private static long reciprocal(int power, long divisor) {
        long quotient = 0;
        long rest = 1;
        for (int bit = 0; bit < power; bit++) {
            boolean fits = Long.compareUnsigned(rest * 2, divisor) >= 0;
            quotient = quotient * 2 + (fits ? 1 : 0);
            rest = rest * 2 - (fits ? divisor : 0);
        }
        return quotient + 1;
    }

    private static long excess(long factor, long divisor, int power) {
        return factor * divisor - (power < Long.SIZE ? 1L << power : 0);
    }
}
