package dev.inlay.internal.dag.lower.floating;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import java.math.BigInteger;

/** Signs, classes and comparisons of floats that are given as the integers of their bits. */
final class FloatBits {
    // The tests of llvm.is.fpclass.
    private static final int SIGNALING_NAN = 1;
    private static final int QUIET_NAN = 2;
    private static final int NEGATIVE_ZERO_PLACE = 5;
    private static final int POSITIVE_ZERO_PLACE = 6;

    /** Zeros, subnormals, normals and infinities, whose tests count outwards from those of the zeros. */
    private static final int SIGNED_CLASSES = 4;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Integers integers;

    FloatBits(LoweringContext context, Integers integers) {
        this.context = context;
        this.build = context.build;
        this.integers = integers;
    }

    int negate(FloatFormat format, int value) {
        return integers.binary(Op.XOR, format.bits(), value, signMask(format));
    }

    int magnitude(FloatFormat format, int value) {
        return integers.binary(Op.AND, format.bits(), value, integers.limit(format.bits(), true, true));
    }

    int copySign(FloatFormat format, int value, int sign) {
        int signOnly = integers.binary(Op.AND, format.bits(), sign, signMask(format));
        return integers.binary(Op.OR, format.bits(), magnitude(format, value), signOnly);
    }

    int isNaN(FloatFormat format, int value) {
        return integers.compare(Op.UGT, format.bits(), magnitude(format, value), power(format, format.topExponent()));
    }

    int isSignaling(FloatFormat format, int value) {
        return isInClasses(format, value, SIGNALING_NAN);
    }

    int quieted(FloatFormat format, int value) {
        int bits = format.bits();
        int quiet = integers.binary(Op.OR, bits, value, integers.ones(bits, format.fractionBits - 1, 1));
        return context.select(isNaN(format, value), quiet, value);
    }

    int power(FloatFormat format, int storedExponent) {
        return context.constants.integer(format.bits(), format.power(storedExponent));
    }

    int compare(Op op, FloatFormat format, int left, int right) {
        int unordered = build.binary(Op.OR, isNaN(format, left), isNaN(format, right));
        Op onRanks = switch (op) {
            case FOEQ -> Op.EQ;
            case FONE -> Op.NE;
            case FOLT -> Op.SLT;
            case FOLE -> Op.SLE;
            case FOGT -> Op.SGT;
            case FOGE -> Op.SGE;
            default -> op;
        };
        if (op == Op.FUNO) {
            return unordered;
        }
        if (onRanks == op) {
            return not(compare(op.negated(), format, left, right));
        }
        int holds = integers.compare(onRanks, format.bits(), rank(format, left), rank(format, right));
        return build.binary(Op.AND, holds, not(unordered));
    }

    /** The lesser or the greater of two floats: NaN if either is, and with -0 below +0. */
    int extreme(boolean least, FloatFormat format, int left, int right) {
        int bits = format.bits();
        int tied = integers.binary(least ? Op.OR : Op.AND, bits, left, right);
        int leftWins = integers.compare(least ? Op.SLT : Op.SGT, bits, rank(format, left), rank(format, right));
        int equal = integers.compare(Op.EQ, bits, rank(format, left), rank(format, right));
        int ordered = context.select(equal, tied, context.select(leftWins, left, right));
        return context.select(isNaN(format, left), left, context.select(isNaN(format, right), right, ordered));
    }

    /** Whether a float is in any of the classes that {@code llvm.is.fpclass} names by the bits of {@code tests}. */
    int isInClasses(FloatFormat format, int value, int tests) {
        int bits = format.bits();
        BigInteger infinity = format.power(format.topExponent());
        BigInteger firstQuiet = infinity.setBit(format.fractionBits - 1);
        BigInteger[] starts = {
            BigInteger.ZERO,
            BigInteger.ONE,
            format.power(1),
            infinity,
            infinity.add(BigInteger.ONE),
            firstQuiet,
            BigInteger.ONE.shiftLeft(bits - 1)
        };
        int positive = classes(tests, POSITIVE_ZERO_PLACE, 1);
        int negative = classes(tests, NEGATIVE_ZERO_PLACE, -1);
        int either = inRanges(bits, magnitude(format, value), starts, positive & negative);
        int onlyPositive = inRanges(bits, value, starts, positive & ~negative);
        int onlyNegative = inRanges(bits, negate(format, value), starts, negative & ~positive);
        return build.binary(Op.OR, either, build.binary(Op.OR, onlyPositive, onlyNegative));
    }

    /** The classes wanted for one sign, a bit for each in the order of their magnitudes. */
    private static int classes(int tests, int zeroPlace, int direction) {
        int wanted = (tests & (SIGNALING_NAN | QUIET_NAN)) << SIGNED_CLASSES;
        for (int index = 0; index < SIGNED_CLASSES; index++) {
            wanted |= (tests >> (zeroPlace + direction * index) & 1) << index;
        }
        return wanted;
    }

    /** Whether a value lies in one of the wanted ranges. Neighbouring ranges take one comparison. */
    private int inRanges(int bits, int value, BigInteger[] starts, int wanted) {
        int result = build.constant(ValueType.I32, 0);
        for (int left = wanted; left != 0; ) {
            int first = Integer.numberOfTrailingZeros(left);
            int end = first + Integer.numberOfTrailingZeros(~(left >> first));
            int distance = integers.binary(Op.SUB, bits, value, context.constants.integer(bits, starts[first]));
            int length = context.constants.integer(bits, starts[end].subtract(starts[first]));
            result = build.binary(Op.OR, result, integers.compare(Op.ULT, bits, distance, length));
            left &= -1 << end;
        }
        return result;
    }

    /** A signed integer that orders numbers as they order themselves. Both zeros give 0. */
    private int rank(FloatFormat format, int value) {
        return integers.negateIf(integers.isNegative(format.bits(), value), format.bits(), magnitude(format, value));
    }

    private int signMask(FloatFormat format) {
        return integers.limit(format.bits(), true, false);
    }

    private int not(int condition) {
        return build.withConstant(Op.XOR, condition, 1);
    }
}
