package dev.inlay.internal.dag.lower.integer;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import java.math.BigInteger;

/**
 * Divides two words by a constant of one, with products in place of a library call. Each way comes down to dividing
 * single words by the constant, which the DAG does by a product too.
 */
final class WideDivisionByConstant {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Packs packs;
    private final ValueType word;
    private final Integers integers;
    private final Words words;

    WideDivisionByConstant(LoweringContext context, Integers integers, Words words) {
        this.context = context;
        this.build = context.build;
        this.packs = context.packs;
        this.word = context.parts.word;
        this.integers = integers;
        this.words = words;
    }

    /** Whether a divisor of two words is a positive constant of one, and the longer code is wanted. */
    boolean serves(int divisor) {
        int low = packs.get(divisor, 0);
        return context.function.options.optimize
                && !context.function.options.optimizeForSize
                && context.covers(Op.MULHU, word)
                && context.dag.isConstant(packs.get(divisor, 1), 0)
                && context.dag.isConstant(low)
                && context.dag.payload(low) > 0;
    }

    /** The unsigned quotient or remainder. */
    int divide(int dividend, long divisor, boolean wantsQuotient) {
        BigInteger base = BigInteger.ONE.shiftLeft(word.bits());
        return base.mod(BigInteger.valueOf(divisor)).equals(BigInteger.ONE)
                ? byDigitSum(dividend, divisor, wantsQuotient)
                : byReciprocal(dividend, divisor, wantsQuotient);
    }

    /** As with nine in decimal, the sum of the digits leaves the same remainder. Without that, the division is exact. */
    private int byDigitSum(int dividend, long divisor, boolean wantsQuotient) {
        int low = packs.get(dividend, 0);
        int high = packs.get(dividend, 1);
        int sum = build.binary(Op.ADD, build.binary(Op.ADD, low, high), words.carry(Op.ADD, low, high));
        int remainder = packs.join(build.withConstant(Op.UREM, sum, divisor), words.zero());
        if (!wantsQuotient) {
            return remainder;
        }
        int bits = 2 * word.bits();
        BigInteger inverse = BigInteger.valueOf(divisor).modInverse(BigInteger.ONE.shiftLeft(bits));
        int multiple = words.addOrSubtract(Op.SUB, dividend, remainder);
        return integers.binary(Op.MUL, bits, multiple, context.constants.integer(bits, inverse));
    }

    /**
     * Long division by the divisor shifted up to the top of a word. A product with its reciprocal guesses the low digit
     * of the quotient to within one, either way (Moeller and Granlund, "Improved division by invariant integers").
     */
    private int byReciprocal(int dividend, long divisor, boolean wantsQuotient) {
        int shift = Long.numberOfLeadingZeros(divisor) - (Long.SIZE - word.bits());
        BigInteger scaled = BigInteger.valueOf(divisor).shiftLeft(shift);
        BigInteger all = BigInteger.ONE.shiftLeft(2 * word.bits()).subtract(BigInteger.ONE);
        int top = build.constant(word, scaled.longValue());
        int reciprocal = build.constant(word, all.divide(scaled).longValue());

        int high = packs.get(dividend, 1);
        int rest = words.shift(
                Op.SHL, packs.join(packs.get(dividend, 0), build.withConstant(Op.UREM, high, divisor)), shift);
        int product = packs.join(
                build.binary(Op.MUL, packs.get(rest, 1), reciprocal),
                build.binary(Op.MULHU, packs.get(rest, 1), reciprocal));
        int estimate = words.addOrSubtract(Op.ADD, product, rest);
        int digit = build.withConstant(Op.ADD, packs.get(estimate, 1), 1);
        int left = build.binary(Op.SUB, packs.get(rest, 0), build.binary(Op.MUL, digit, top));

        int tooLarge = build.binary(Op.UGT, left, packs.get(estimate, 0));
        left = build.select(tooLarge, build.binary(Op.ADD, left, top), left);
        int tooSmall = build.binary(Op.UGE, left, top);
        if (!wantsQuotient) {
            left = build.select(tooSmall, build.binary(Op.SUB, left, top), left);
            return packs.join(build.withConstant(Op.LSHR, left, shift), words.zero());
        }
        digit = build.binary(Op.SUB, digit, build.resize(tooLarge, word, false));
        digit = build.binary(Op.ADD, digit, build.resize(tooSmall, word, false));
        return packs.join(digit, build.withConstant(Op.UDIV, high, divisor));
    }
}
