package dev.inlay.internal.dag.lower.integer;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.Loop;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Type;

/** Products and quotients of integers that fill several whole words. */
final class WideProducts {
    /** Beyond this many words a product is a loop, so that its code grows only as fast as its width. */
    private static final int MOST_UNROLLED_WORDS = 16;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Dag dag;
    private final Packs packs;
    private final ValueType word;
    private final Integers integers;
    private final Words words;
    private final WideDivisionByConstant byConstant;

    WideProducts(LoweringContext context, Integers integers, Words words) {
        this.context = context;
        this.build = context.build;
        this.dag = context.dag;
        this.packs = context.packs;
        this.word = context.parts.word;
        this.integers = integers;
        this.words = words;
        this.byConstant = new WideDivisionByConstant(context, integers, words);
    }

    int multiply(int left, int right) {
        int length = packs.count(left);
        if (length == 2 && fitsOneWord(left, true) && fitsOneWord(right, true)) {
            int first = packs.get(left, 0);
            int second = packs.get(right, 0);
            return packs.join(build.binary(Op.MUL, first, second), build.binary(Op.MULHS, first, second));
        }
        int sum = packs.repeat(words.zero(), length);
        if (length > MOST_UNROLLED_WORDS) {
            return multiplyInLoop(sum, left, right);
        }
        for (int index = 0; index < length; index++) {
            int row = addProduct(packs.slice(sum, index, length - index), left, packs.get(right, index));
            sum = packs.replace(sum, index, row);
        }
        return sum;
    }

    /** A quotient or a remainder. */
    int divide(Op op, int dividend, int divisor) {
        int bits = packs.count(dividend) * word.bits();
        boolean signed = op == Op.SDIV || op == Op.SREM;
        boolean quotient = op == Op.SDIV || op == Op.UDIV;
        if (fitsOneWord(dividend, false) && fitsOneWord(divisor, false)) {
            int narrow = build.binary(quotient ? Op.UDIV : Op.UREM, packs.get(dividend, 0), packs.get(divisor, 0));
            return integers.resize(narrow, word.bits(), bits, false);
        }
        if (packs.count(dividend) == 2 && byConstant.serves(divisor)) {
            int magnitude = byConstant.divide(
                    signed ? integers.abs(bits, dividend) : dividend, dag.payload(packs.get(divisor, 0)), quotient);
            return signed ? integers.negateIf(integers.isNegative(bits, dividend), bits, magnitude) : magnitude;
        }
        if (packs.count(dividend) == 2) {
            String stem = signed ? quotient ? "__div" : "__mod" : quotient ? "__udiv" : "__umod";
            Type type = context.types().integer(bits);
            return context.call(stem.concat(bits == Long.SIZE ? "di3" : "ti3"), type, type, dividend, divisor);
        }
        if (!signed) {
            return divideInLoop(bits, dividend, divisor, quotient);
        }
        int negative = integers.isNegative(bits, quotient ? words.each(Op.XOR, dividend, divisor) : dividend);
        int magnitude = divideInLoop(bits, integers.abs(bits, dividend), integers.abs(bits, divisor), quotient);
        return integers.negateIf(negative, bits, magnitude);
    }

    /** Whether the words above the first only extend it. */
    private boolean fitsOneWord(int value, boolean signed) {
        int filler = words.filler(packs.get(value, 0), signed);
        for (int index = 1; index < packs.count(value); index++) {
            if (packs.get(value, index) != filler) {
                return false;
            }
        }
        return true;
    }

    /** {@code sum + value * factor}, as long as {@code sum}. */
    private int addProduct(int sum, int value, int factor) {
        int mark = packs.mark();
        int carry = words.zero();
        for (int index = 0; index < packs.count(sum); index++) {
            int digit = packs.get(value, index);
            boolean vanishes = dag.isConstant(digit, 0) || dag.isConstant(factor, 0);
            int low = vanishes ? words.zero() : build.binary(Op.MUL, digit, factor);
            int high = vanishes ? words.zero() : build.binary(Op.MULHU, digit, factor);
            int carried = build.binary(Op.ADD, low, carry);
            packs.push(build.binary(Op.ADD, packs.get(sum, index), carried));
            high = build.binary(Op.ADD, high, words.carry(Op.ADD, low, carry));
            carry = build.binary(Op.ADD, high, words.carry(Op.ADD, packs.get(sum, index), carried));
        }
        return packs.finish(mark);
    }

    /** Horner's rule, from the top word of the right factor down. */
    private int multiplyInLoop(int zero, int left, int right) {
        Loop loop = new Loop(context);
        int sum = loop.variable(zero);
        int factors = loop.variable(right);
        loop.enterTimes(packs.count(left));
        loop.update(sum, addProduct(words.shift(Op.SHL, sum, word.bits()), left, packs.last(factors)));
        loop.update(factors, words.shift(Op.SHL, factors, word.bits()));
        loop.end();
        return sum;
    }

    /** Long division, a bit at a time. The quotient grows into the room that the dividend leaves. */
    private int divideInLoop(int bits, int dividend, int divisor, boolean wantsQuotient) {
        int length = packs.count(dividend);
        Loop loop = new Loop(context);
        int quotient = loop.variable(dividend);
        int remainder = loop.variable(packs.repeat(words.zero(), length));
        loop.enterTimes(bits);
        int shifted = words.shift(Op.SHL, packs.join(quotient, remainder), 1);
        int trial = packs.slice(shifted, length, length);
        int fits = words.compare(Op.UGE, trial, divisor);
        int lowest = build.binary(Op.OR, packs.get(shifted, 0), build.resize(fits, word, false));
        loop.update(quotient, packs.replace(packs.slice(shifted, 0, length), 0, lowest));
        loop.update(remainder, context.select(fits, words.addOrSubtract(Op.SUB, trial, divisor), trial));
        loop.end();
        return wantsQuotient ? quotient : remainder;
    }
}
