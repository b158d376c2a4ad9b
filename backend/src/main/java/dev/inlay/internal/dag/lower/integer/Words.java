package dev.inlay.internal.dag.lower.integer;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;

/** Sums, shifts and comparisons of integers that fill several whole words. */
final class Words {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Dag dag;
    private final Packs packs;
    private final ValueType word;

    Words(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.dag = context.dag;
        this.packs = context.packs;
        this.word = context.parts.word;
    }

    int zero() {
        return build.constant(word, 0);
    }

    /** The word that extends a value. */
    int filler(int value, boolean signed) {
        return signed ? build.withConstant(Op.ASHR, packs.last(value), word.bits() - 1) : zero();
    }

    int each(Op op, int left, int right) {
        int mark = packs.mark();
        for (int index = 0; index < packs.count(left); index++) {
            packs.push(build.binary(op, packs.get(left, index), packs.get(right, index)));
        }
        return packs.finish(mark);
    }

    int addOrSubtract(Op op, int left, int right) {
        int mark = packs.mark();
        int carry = zero();
        for (int index = 0; index < packs.count(left); index++) {
            int first = packs.get(left, index);
            int second = packs.get(right, index);
            int partial = build.binary(op, first, second);
            packs.push(build.binary(op, partial, carry));
            if (index + 1 < packs.count(left)) {
                carry = build.binary(Op.OR, carry(op, first, second), carry(op, partial, carry));
            }
        }
        return packs.finish(mark);
    }

    /** The carry of a sum or the borrow of a difference of two words, as a word. */
    int carry(Op op, int left, int right) {
        if (dag.isConstant(right, 0) || (op == Op.ADD && dag.isConstant(left, 0))) {
            return zero();
        }
        if (op == Op.ADD && word == ValueType.I32 && context.natives().covers(Op.UADDO, word, word)) {
            // In this form the flags can carry it into the next addition.
            return build.binary(Op.UADDO, left, right);
        }
        int first = op == Op.ADD ? build.binary(Op.ADD, left, right) : left;
        return build.resize(build.binary(Op.ULT, first, right), word, false);
    }

    int compare(Op op, int left, int right) {
        int top = packs.count(left) - 1;
        if (op == Op.EQ || op == Op.NE) {
            int difference = zero();
            for (int index = 0; index <= top; index++) {
                int bits = build.binary(Op.XOR, packs.get(left, index), packs.get(right, index));
                difference = build.binary(Op.OR, difference, bits);
            }
            return build.binary(op, difference, zero());
        }
        // Low words at the end of their range cannot change the answer, as in a test of the sign.
        long neutral = op.unsigned() == Op.ULT || op.unsigned() == Op.UGE ? 0 : -1;
        int first = 0;
        while (first < top && dag.isConstant(packs.get(right, first), neutral)) {
            first++;
        }
        int result = NONE;
        for (int index = first; index <= top; index++) {
            int one = packs.get(left, index);
            int other = packs.get(right, index);
            int here = build.binary(index == top ? op : op.unsigned(), one, other);
            result = result == NONE ? here : build.select(build.binary(Op.EQ, one, other), result, here);
        }
        return result;
    }

    int shift(Op op, int value, int count) {
        int step = op == Op.SHL ? -1 : 1;
        int skipped = count / word.bits() * step;
        int rest = count % word.bits();
        int mark = packs.mark();
        for (int index = 0; index < packs.count(value); index++) {
            int near = wordAt(op, value, index + skipped);
            if (rest == 0) {
                packs.push(near);
            } else if (op == Op.ASHR && index + skipped >= packs.count(value) - 1) {
                packs.push(build.withConstant(op, near, rest));
            } else {
                int spill =
                        build.withConstant(opposite(op), wordAt(op, value, index + skipped + step), word.bits() - rest);
                packs.push(build.binary(Op.OR, build.withConstant(logical(op), near, rest), spill));
            }
        }
        return packs.finish(mark);
    }

    /** Shifts within the words, then by whole words, one bit of the count at a time. */
    int shiftByNode(Op op, int value, int count) {
        int length = packs.count(value);
        int step = op == Op.SHL ? -1 : 1;
        int rest = build.withConstant(Op.AND, count, word.bits() - 1);
        int complement = build.withConstant(Op.AND, build.withConstant(Op.XOR, count, -1), word.bits() - 1);
        int mark = packs.mark();
        for (int index = 0; index < length; index++) {
            if (index + step < 0 || index + step == length) {
                packs.push(build.binary(op, packs.get(value, index), rest));
            } else {
                // In two steps, since a shift by the whole width is undefined.
                int neighbour = build.withConstant(opposite(op), packs.get(value, index + step), 1);
                int spill = build.binary(opposite(op), neighbour, complement);
                packs.push(build.binary(Op.OR, build.binary(logical(op), packs.get(value, index), rest), spill));
            }
        }
        int result = packs.finish(mark);
        for (int distance = 1; distance < length; distance *= 2) {
            int wanted = build.withConstant(Op.AND, count, (long) distance * word.bits());
            for (int index = 0; index < length; index++) {
                packs.push(build.select(wanted, wordAt(op, result, index + distance * step), packs.get(result, index)));
            }
            result = packs.finish(mark);
        }
        return result;
    }

    /** A word of a value that goes on for ever at both ends, as a shift sees it. */
    private int wordAt(Op shift, int value, int index) {
        return index >= 0 && index < packs.count(value) ? packs.get(value, index) : filler(value, shift == Op.ASHR);
    }

    private static Op logical(Op shift) {
        return shift == Op.SHL ? Op.SHL : Op.LSHR;
    }

    private static Op opposite(Op shift) {
        return shift == Op.SHL ? Op.LSHR : Op.SHL;
    }
}
