package dev.inlay.internal.dag.lower.floating;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.floating.FloatEnvironment.Signal;
import dev.inlay.internal.dag.lower.integer.BitOperations;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.value.LoweringContext;

/** The conversions for which run-time libraries cannot be relied on, in integer arithmetic on the floats' bits. */
final class SoftConversions {
    /** The digits after the point that are kept when a significand is rounded within an {@code i32}. */
    private static final int WORKING_DIGITS = 26;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Integers integers;
    private final BitOperations bitOperations;
    private final FloatBits floatBits;
    private final FloatEnvironment environment;

    SoftConversions(LoweringContext context, Integers integers, BitOperations bitOperations, FloatBits floatBits) {
        this.context = context;
        this.build = context.build;
        this.integers = integers;
        this.bitOperations = bitOperations;
        this.floatBits = floatBits;
        this.environment = new FloatEnvironment(context);
    }

    /** Rounds a float to one of the 16-bit formats. */
    int narrow(FloatFormat from, FloatFormat to, int value) {
        int exponent = exponent(from, value);
        int fraction = workingFraction(from, value);
        int leadingOne = build.withConstant(Op.SHL, build.withConstant(Op.NE, exponent, 0), WORKING_DIGITS);
        int digits = build.binary(Op.OR, fraction, leadingOne);

        // The new exponent less one, which the leading digit makes up. Below zero, the result is subnormal.
        int scale = build.withConstant(Op.ADD, build.withConstant(Op.UMAX, exponent, 1), to.bias() - from.bias() - 1);
        int dropped = WORKING_DIGITS - to.fractionBits;
        int shift = build.binary(Op.SUB, word(dropped), build.withConstant(Op.SMIN, scale, 0));
        int count = build.withConstant(Op.SMIN, shift, WORKING_DIGITS + 3);
        int negative = integers.isNegative(from.bits(), value);
        int infinity = to.topExponent() << to.fractionBits;
        int number;
        if (environment.isObserved()) {
            int finite = build.withConstant(Op.NE, exponent, from.topExponent());
            environment.raise(Signal.INVALID, floatBits.isSignaling(from, value));
            int strict = narrowStrictly(
                    to, negative, build.select(finite, digits, word(0)), count, build.select(finite, scale, word(0)));
            number = build.select(finite, strict, word(infinity));
        } else {
            number = build.withConstant(Op.UMIN, scaled(to, shiftRounding(digits, count), scale), infinity);
        }
        int payload = build.withConstant(Op.LSHR, fraction, dropped);
        int quietNaN = build.withConstant(Op.OR, payload, infinity | 1 << (to.fractionBits - 1));
        int magnitude = build.select(floatBits.isNaN(from, value), quietNaN, number);
        return withSign(to, magnitude, negative);
    }

    /** The magnitude of a finite float, in the current mode and with its exceptions. */
    private int narrowStrictly(FloatFormat to, int negative, int digits, int count, int scale) {
        int number = scaled(to, shiftInMode(negative, digits, count), scale);
        int infinity = to.topExponent() << to.fractionBits;
        int overflows = build.withConstant(Op.UGE, number, infinity);
        // A result is tiny if it stays below the normal numbers even when it is rounded to full precision.
        int finer = shiftInMode(negative, digits, build.withConstant(Op.ADD, count, -1));
        int tiny = build.binary(
                Op.AND, build.withConstant(Op.SLE, scale, 0), build.withConstant(Op.ULT, finer, 2 << to.fractionBits));
        environment.raise(Signal.UNDERFLOW, build.binary(Op.AND, tiny, anyBelow(digits, count)));
        return build.select(overflows, build.binary(Op.SUB, word(infinity), stopsShort(negative, overflows)), number);
    }

    /** Raises an overflow if there is one, and tells whether the mode then gives the greatest finite number. */
    private int stopsShort(int negative, int overflows) {
        environment.raise(Signal.OVERFLOW, overflows);
        return build.withConstant(Op.XOR, environment.roundsUp(negative, word(1), overflows, overflows), 1);
    }

    private int scaled(FloatFormat format, int digits, int scale) {
        int exponent = build.withConstant(Op.SHL, build.withConstant(Op.SMAX, scale, 0), format.fractionBits);
        return build.binary(Op.ADD, digits, exponent);
    }

    /** Rounds toward zero. The result is arbitrary if it does not fit. */
    int toInteger(FloatFormat format, int value, int bits, boolean signed) {
        int width = Math.max(bits, format.fractionBits + 1);
        int fraction =
                integers.resize(integers.field(value, 0, format.fractionBits), format.fractionBits, width, false);
        int digits = integers.binary(Op.OR, width, fraction, integers.ones(width, format.fractionBits, 1));
        int exponent = build.withConstant(Op.ADD, exponent(format, value), -format.bias());
        int up = build.withConstant(Op.ADD, exponent, -format.fractionBits);
        int large = integers.shift(Op.SHL, width, digits, up);
        int small = integers.shift(Op.LSHR, width, digits, build.binary(Op.SUB, word(0), up));
        int whole = context.select(build.withConstant(Op.SGT, up, 0), large, small);
        int magnitude = context.select(build.withConstant(Op.SLT, exponent, 0), integers.constant(width, 0), whole);
        int negative = integers.isNegative(format.bits(), value);
        if (environment.isObserved()) {
            int cut = integers.compare(
                    Op.NE, width, integers.shift(Op.SHL, width, small, build.binary(Op.SUB, word(0), up)), digits);
            int nonzero = integers.withConstant(Op.NE, format.bits(), floatBits.magnitude(format, value), 0);
            int inexact = build.select(
                    build.withConstant(Op.SLT, exponent, 0),
                    nonzero,
                    build.binary(Op.AND, build.withConstant(Op.SLT, up, 0), cut));
            // The least signed integer has a magnitude one more than the greatest.
            int greatest = signed
                    ? integers.binary(
                            Op.ADD,
                            width,
                            integers.ones(width, 0, bits - 1),
                            integers.resize(negative, 1, width, false))
                    : context.select(negative, integers.constant(width, 0), integers.ones(width, 0, bits));
            int invalid = build.binary(
                    Op.OR,
                    build.withConstant(Op.SGE, exponent, Math.min(bits, format.bias() + 1)),
                    integers.compare(Op.UGT, width, magnitude, greatest));
            environment.raise(Signal.INVALID, invalid);
            environment.raise(Signal.INEXACT, build.binary(Op.AND, inexact, build.withConstant(Op.XOR, invalid, 1)));
        }
        return integers.negateIf(negative, bits, integers.resize(magnitude, width, bits, false));
    }

    /** Rounds an integer to a float. */
    int fromInteger(FloatFormat format, int value, int bits, boolean signed) {
        int precision = format.fractionBits + 1;
        int width = Math.max(bits, precision + 2);
        int magnitude = integers.resize(signed ? integers.abs(bits, value) : value, bits, width, false);
        int zeros = bitOperations.leadingZeros(width, magnitude, true);
        int aligned = integers.shift(Op.SHL, width, magnitude, zeros);

        int dropped = width - precision;
        int half = bit(aligned, dropped - 1);
        int beyondHalf = integers.withConstant(Op.NE, dropped - 1, integers.field(aligned, 0, dropped - 1), 0);
        int negative = signed ? integers.isNegative(bits, value) : word(0);
        int roundsUp = environment.roundsUp(negative, bit(aligned, dropped), half, beyondHalf);

        // With the exponent right above the fraction, a carry out of the fraction raises it.
        int size = format.bits();
        int exponent = build.binary(Op.SUB, word(width - 1 + format.bias()), zeros);
        int result = integers.binary(
                Op.OR,
                size,
                integers.withConstant(
                        Op.SHL, size, integers.resize(exponent, Integer.SIZE, size, false), format.fractionBits),
                integers.resize(
                        integers.field(aligned, dropped, format.fractionBits), format.fractionBits, size, false));
        result = integers.binary(Op.ADD, size, result, integers.resize(roundsUp, 1, size, false));
        result = format == FloatFormat.EXTENDED ? withLeadingOne(format, result) : result;
        int overflows = build.withConstant(Op.SGE, exponent, format.topExponent());
        int infinity = floatBits.power(format, format.topExponent());
        if (environment.isObserved()) {
            int reached = build.binary(Op.OR, overflows, integers.compare(Op.EQ, size, result, infinity));
            int nonzero = integers.withConstant(Op.NE, bits, value, 0);
            int stops = stopsShort(negative, build.binary(Op.AND, reached, nonzero));
            infinity = context.select(stops, context.constants.integer(size, format.greatest()), infinity);
        }
        result = context.select(overflows, infinity, result);
        result = context.select(integers.withConstant(Op.EQ, bits, value, 0), integers.constant(size, 0), result);
        return signed ? withSign(format, result, negative) : result;
    }

    /** Moves the exponent up by one place, to make room for a stored leading digit. */
    private int withLeadingOne(FloatFormat format, int value) {
        int size = format.bits();
        int exponent =
                integers.binary(Op.AND, size, value, integers.ones(size, format.fractionBits, format.exponentBits));
        int moved = integers.binary(Op.ADD, size, value, exponent);
        return integers.binary(Op.OR, size, moved, integers.ones(size, format.fractionBits, 1));
    }

    private int withSign(FloatFormat format, int magnitude, int negative) {
        int size = format.bits();
        int sign = integers.withConstant(Op.SHL, size, integers.resize(negative, 1, size, false), size - 1);
        return integers.binary(Op.OR, size, magnitude, sign);
    }

    /** The first {@link #WORKING_DIGITS} of the fraction. The last is set if any that follow are. */
    private int workingFraction(FloatFormat format, int value) {
        int excess = format.fractionBits - WORKING_DIGITS;
        if (excess <= 0) {
            return build.withConstant(Op.SHL, cleanField(value, 0, format.fractionBits), -excess);
        }
        int sticky = integers.withConstant(Op.NE, excess, integers.field(value, 0, excess), 0);
        return build.binary(Op.OR, cleanField(value, excess, WORKING_DIGITS), sticky);
    }

    /** Shifts an {@code i32} right, to the nearest value and on a tie to the even one. */
    private int shiftRounding(int value, int count) {
        int odd = build.withConstant(Op.AND, build.binary(Op.LSHR, value, count), 1);
        int half = build.binary(Op.SHL, word(1), build.withConstant(Op.ADD, count, -1));
        int bias = build.binary(Op.ADD, build.withConstant(Op.ADD, half, -1), odd);
        return build.binary(Op.LSHR, build.binary(Op.ADD, value, bias), count);
    }

    /** Shifts the magnitude of a number right, and rounds it in the current mode. */
    private int shiftInMode(int negative, int value, int count) {
        int kept = build.binary(Op.LSHR, value, count);
        int halfPlace = build.withConstant(Op.ADD, count, -1);
        int half = bit(build.binary(Op.LSHR, value, halfPlace), 0);
        return build.binary(
                Op.ADD, kept, environment.roundsUp(negative, bit(kept, 0), half, anyBelow(value, halfPlace)));
    }

    private int anyBelow(int value, int place) {
        int mask = build.withConstant(Op.ADD, build.binary(Op.SHL, word(1), place), -1);
        return build.withConstant(Op.NE, build.binary(Op.AND, value, mask), 0);
    }

    private int exponent(FloatFormat format, int value) {
        return cleanField(value, format.exponentShift(), format.exponentBits);
    }

    private int bit(int value, int place) {
        return cleanField(value, place, 1);
    }

    private int cleanField(int value, int lowest, int count) {
        return integers.extend(count, integers.field(value, lowest, count), false);
    }

    private int word(int value) {
        return build.constant(ValueType.I32, value);
    }
}
