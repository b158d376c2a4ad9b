package dev.inlay.internal.dag.lower.integer;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.LoweringContext;

/** Arithmetic that reports overflow or saturates, on integers of any width. */
public final class Overflows {
    private final LoweringContext context;
    private final Integers integers;

    public Overflows(LoweringContext context, Integers integers) {
        this.context = context;
        this.integers = integers;
    }

    /** A sum, a difference or a product, followed by whether it overflowed. */
    public int checked(Op op, boolean signed, int bits, int left, int right) {
        int result = integers.binary(op, bits, left, right);
        return context.packs.join(result, overflows(op, signed, bits, left, right, result));
    }

    /** A sum, a difference or a left shift, clamped to the range of the width. */
    public int saturated(Op op, boolean signed, int bits, int left, int right) {
        int result = integers.binary(op, bits, left, right);
        int overflowed = overflows(op, signed, bits, left, right, result);
        if (!signed) {
            return context.select(overflowed, integers.limit(bits, false, op != Op.SUB), result);
        }
        // All three overflow in the direction of the left operand's sign.
        int sign = integers.withConstant(Op.ASHR, bits, left, bits - 1);
        return context.select(
                overflowed, integers.binary(Op.XOR, bits, sign, integers.limit(bits, true, true)), result);
    }

    /** The product or quotient of two numbers with {@code scale} bits after the point, rounded down. */
    public int fixedPoint(Op op, boolean signed, boolean saturating, int bits, int left, int right, int scale) {
        int wide = 2 * bits;
        int first = integers.resize(left, bits, wide, signed);
        int second = integers.resize(right, bits, wide, signed);
        int exact;
        if (op == Op.MUL) {
            exact = integers.withConstant(
                    signed ? Op.ASHR : Op.LSHR, wide, integers.binary(op, wide, first, second), scale);
        } else {
            exact = divideDown(signed, wide, integers.withConstant(Op.SHL, wide, first, scale), second);
        }
        if (saturating) {
            int greatest = integers.resize(integers.limit(bits, signed, true), bits, wide, signed);
            int least = integers.resize(integers.limit(bits, signed, false), bits, wide, signed);
            exact = integers.binary(signed ? Op.SMIN : Op.UMIN, wide, exact, greatest);
            exact = signed ? integers.binary(Op.SMAX, wide, exact, least) : exact;
        }
        return integers.resize(exact, wide, bits, signed);
    }

    private int divideDown(boolean signed, int bits, int dividend, int divisor) {
        int quotient = integers.binary(signed ? Op.SDIV : Op.UDIV, bits, dividend, divisor);
        if (!signed) {
            return quotient;
        }
        int inexact = integers.compare(Op.NE, bits, integers.binary(Op.MUL, bits, quotient, divisor), dividend);
        int negative = integers.isNegative(bits, integers.binary(Op.XOR, bits, dividend, divisor));
        int roundedUp = context.build.binary(Op.AND, inexact, negative);
        return integers.binary(Op.SUB, bits, quotient, integers.resize(roundedUp, 1, bits, false));
    }

    private int overflows(Op op, boolean signed, int bits, int left, int right, int result) {
        if (op == Op.SHL) {
            return integers.compare(
                    Op.NE, bits, integers.binary(signed ? Op.ASHR : Op.LSHR, bits, result, right), left);
        }
        if (op == Op.SUB && !signed) {
            return integers.compare(Op.ULT, bits, left, right);
        }
        if (integers.isRegisterWidth(bits)) {
            if (op == Op.MUL && !signed && !context.natives().covers(Op.UMULO, ValueType.I32, context.dag.type(left))) {
                // As a plain comparison, a branch can take it.
                return context.build.withConstant(Op.NE, context.build.binary(Op.MULHU, left, right), 0);
            }
            Op ifSigned = op == Op.ADD ? Op.SADDO : op == Op.SUB ? Op.SSUBO : Op.SMULO;
            return context.build.binary(signed ? ifSigned : op == Op.ADD ? Op.UADDO : Op.UMULO, left, right);
        }
        if (op == Op.MUL) {
            int wide = 2 * bits;
            int first = integers.resize(left, bits, wide, signed);
            int exact = integers.binary(op, wide, first, integers.resize(right, bits, wide, signed));
            return integers.compare(Op.NE, wide, exact, integers.resize(result, bits, wide, signed));
        }
        if (!signed) {
            return integers.compare(Op.ULT, bits, result, left);
        }
        int changed = integers.binary(Op.XOR, bits, result, left);
        int opposed = integers.binary(Op.XOR, bits, op == Op.ADD ? result : left, right);
        return integers.isNegative(bits, integers.binary(Op.AND, bits, changed, opposed));
    }
}
