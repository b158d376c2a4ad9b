package dev.inlay.internal.dag.lower.integer;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;

/** Counts, reverses and rotates the bits of integers of any width. */
public final class BitOperations {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Packs packs;
    private final Integers integers;

    public BitOperations(LoweringContext context, Integers integers) {
        this.context = context;
        this.build = context.build;
        this.packs = context.packs;
        this.integers = integers;
    }

    /** The number of ones, as an {@code i32}. */
    public int countOnes(int bits, int value) {
        int clean = integers.extend(bits, value, false);
        int sum = build.constant(ValueType.I32, 0);
        for (int index = 0; index < packs.count(clean); index++) {
            sum = build.binary(Op.ADD, sum, count(Op.CTPOP, packs.get(clean, index)));
        }
        return sum;
    }

    /** The number of leading zeros, as an {@code i32}. */
    public int leadingZeros(int bits, int value, boolean nonZero) {
        int padding = paddedBits(value) - bits;
        int zeros = zerosFrom(true, integers.extend(bits, value, false), nonZero);
        return build.withConstant(Op.ADD, zeros, -padding);
    }

    /** The number of trailing zeros, as an {@code i32}. */
    public int trailingZeros(int bits, int value, boolean nonZero) {
        int padded = paddedBits(value);
        if (nonZero || padded == bits) {
            return zerosFrom(false, value, nonZero);
        }
        return zerosFrom(false, integers.binary(Op.OR, padded, value, integers.ones(padded, bits, 1)), true);
    }

    /** Reverses the bytes or the bits. */
    public int reverse(Op op, int bits, int value) {
        int mark = packs.mark();
        for (int index = packs.count(value) - 1; index >= 0; index--) {
            packs.push(build.unary(op, packs.get(value, index)));
        }
        int padded = paddedBits(value);
        return integers.withConstant(Op.LSHR, padded, packs.finish(mark), padded - bits);
    }

    /** Shifts {@code high:low} by the count modulo the width, and gives the half that the shift moves into. */
    public int funnel(boolean left, int bits, int high, int low, int count) {
        if (high == low && integers.isRegisterWidth(bits)) {
            return build.binary(left ? Op.ROTL : Op.ROTR, high, count);
        }
        if (bits == 1) {
            return left ? high : low;
        }
        int reduced = Integer.bitCount(bits) == 1
                ? integers.withConstant(Op.AND, bits, count, bits - 1)
                : integers.withConstant(Op.UREM, bits, count, bits);
        int amount = integers.resize(reduced, bits, Integer.SIZE, false);
        Op towards = left ? Op.SHL : Op.LSHR;
        Op away = left ? Op.LSHR : Op.SHL;
        int kept = integers.shift(towards, bits, left ? high : low, amount);
        int other = left ? low : high;
        if (context.dag.isConstant(amount)) {
            long distance = context.dag.payload(amount);
            return distance == 0
                    ? kept
                    : integers.binary(Op.OR, bits, kept, integers.withConstant(away, bits, other, bits - distance));
        }
        // In two steps, since a shift by the whole width is undefined.
        int rest = build.binary(Op.SUB, build.constant(ValueType.I32, bits - 1), amount);
        int spill = integers.shift(away, bits, integers.withConstant(away, bits, other, 1), rest);
        return integers.binary(Op.OR, bits, kept, spill);
    }

    private int paddedBits(int value) {
        return packs.count(value) * context.dag.type(packs.get(value, 0)).bits();
    }

    /** Counts zeros over whole words. Going towards the starting end, each word that is not zero overrides the rest. */
    private int zerosFrom(boolean top, int value, boolean nonZero) {
        Op ofNonZero = top ? Op.CTLZ_NONZERO : Op.CTTZ_NONZERO;
        Op ofAny = top ? Op.CTLZ : Op.CTTZ;
        int length = packs.count(value);
        int result = NONE;
        for (int passed = length - 1; passed >= 0; passed--) {
            int part = packs.get(value, top ? length - 1 - passed : passed);
            int zeros = count(result == NONE && !nonZero ? ofAny : ofNonZero, part);
            zeros = build.withConstant(Op.ADD, zeros, (long) passed * context.parts.word.bits());
            result = result == NONE ? zeros : build.select(part, zeros, result);
        }
        return result;
    }

    private int count(Op op, int part) {
        return build.resize(build.unary(op, part), ValueType.I32, false);
    }
}
