// Generated from comparisons.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.ir.rewrite;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Type;

final class IrComparisons extends IrRewriter {
    IrComparisons(Peepholes owner) {
        super(owner);
    }

    int rewrite(Op op, Type type, int first, int second, int third) {
        return switch (op) {
            case SELECT -> onSelect(type, first, second, third);
            case EQ, NE, SLT, SLE, SGT, SGE, ULT, ULE, UGT, UGE -> onEq(op, type, first, second);
            default -> NONE;
        };
    }

    private int onSelect(Type type, int first, int second, int third) {
        // select(sgt(x, c), slt(x, d), 0) => ult(add(x, ~c), d - c - 1) if c < d
        if (op(first) == Op.SGT
                && isConstant(right(first))
                && op(second) == Op.SLT
                && left(second) == left(first)
                && isConstant(right(second))
                && is(third, 0)
                && value(right(first)) < value(right(second))) {
            return fired(
                    "withinRange",
                    build(
                            Op.ULT,
                            type,
                            build(
                                    Op.ADD,
                                    type(left(first)),
                                    left(first),
                                    constant(type(left(first)), ~value(right(first)))),
                            constant(type(left(first)), value(right(second)) - value(right(first)) - 1)));
        }
        // select(slt(x, c), 1, sgt(x, d)) => ugt(add(x, -c), d - c) if c <= d
        if (op(first) == Op.SLT
                && isConstant(right(first))
                && is(second, 1)
                && op(third) == Op.SGT
                && left(third) == left(first)
                && isConstant(right(third))
                && value(right(first)) <= value(right(third))) {
            return fired(
                    "outsideRange",
                    build(
                            Op.UGT,
                            type,
                            build(
                                    Op.ADD,
                                    type(left(first)),
                                    left(first),
                                    constant(type(left(first)), -value(right(first)))),
                            constant(type(left(first)), value(right(third)) - value(right(first)))));
        }
        return NONE;
    }

    private int onEq(Op op, Type type, int first, int second) {
        // op(c, x) => op.swapped(x, c) if !isConstant(x) for op in comparisons
        if (isConstant(first) && !isConstant(second)) {
            return fired("constantLast", build(op.swapped(), type, second, constant(type(first), value(first))));
        }
        // op(sext(x), sext(y)) => op(x, y) for op in comparisons
        if (op(first) == Op.SEXT && op(second) == Op.SEXT && type(left(second)) == type(left(first))) {
            return fired("compareSigned", build(op, type, left(first), left(second)));
        }
        // op(zext(x), zext(y)) => op.unsigned(x, y) for op in comparisons
        if (op(first) == Op.ZEXT && op(second) == Op.ZEXT && type(left(second)) == type(left(first))) {
            return fired("compareUnsigned", build(op.unsigned(), type, left(first), left(second)));
        }
        // op(sext(x), c) => op(x, c) if c == wrap(c, x) for op in comparisons
        if (op(first) == Op.SEXT && isConstant(second) && value(second) == wrap(value(second), type(left(first)))) {
            return fired("narrowSigned", build(op, type, left(first), constant(type(left(first)), value(second))));
        }
        // op(zext(x), c) => op.unsigned(x, c) if c == unsigned(c, x) for op in comparisons
        if (op(first) == Op.ZEXT && isConstant(second) && value(second) == unsigned(value(second), type(left(first)))) {
            return fired(
                    "narrowUnsigned",
                    build(op.unsigned(), type, left(first), constant(type(left(first)), value(second))));
        }
        // op(x, c) => holds(op, 0, c) ? 1 : 0 if (unsigned(c, x) & ~ones(x)) != 0 || ones(x) == 0 for op in equalities
        if ((op == Op.EQ || op == Op.NE)
                && isConstant(second)
                && ((unsigned(value(second), type(first)) & ~ones(first)) != 0 || ones(first) == 0)) {
            return fired("decideByBits", constant(type, holds(op, 0, value(second)) ? 1 : 0));
        }
        // op(x, c) => op.negated(x, 0) if unsigned(c, x) == ones(x) && isPowerOfTwo(ones(x)) for op in equalities
        if ((op == Op.EQ || op == Op.NE)
                && isConstant(second)
                && unsigned(value(second), type(first)) == ones(first)
                && isPowerOfTwo(ones(first))) {
            return fired("testOneBit", build(op.negated(), type, first, constant(type(first), 0)));
        }
        // op(xor(x, y), 0) => op(x, y) if hasOneUse(xor(x, y)) for op in equalities
        if ((op == Op.EQ || op == Op.NE) && op(first) == Op.XOR && is(second, 0) && hasOneUse(first)) {
            return fired("testDifferentBits", build(op, type, left(first), right(first)));
        }
        // eq(p, 0) => not(p) if isNegatable(p)
        if (op == Op.EQ && is(second, 0) && isNegatable(first)) {
            return fired("isFalse", not(first));
        }
        // ne(p, 0) => p if isZeroOrOne(p)
        if (op == Op.NE && is(second, 0) && type(first) == type && isZeroOrOne(first)) {
            return fired("isTrue", first);
        }
        // ult(x, 1) => eq(x, 0)
        if (op == Op.ULT && is(second, 1)) {
            return fired("belowOne", build(Op.EQ, type, first, constant(type(first), 0)));
        }
        // ugt(x, 0) => ne(x, 0)
        if (op == Op.UGT && is(second, 0)) {
            return fired("aboveZero", build(Op.NE, type, first, constant(type(first), 0)));
        }
        // sle(x, c) => slt(x, c + 1) if c != ~least(x)
        if (op == Op.SLE && isConstant(second) && value(second) != ~least(type(first))) {
            return fired("strictlyLess", build(Op.SLT, type, first, constant(type(first), value(second) + 1)));
        }
        // sge(x, c) => sgt(x, c - 1) if c != least(x)
        if (op == Op.SGE && isConstant(second) && value(second) != least(type(first))) {
            return fired("strictlyGreater", build(Op.SGT, type, first, constant(type(first), value(second) - 1)));
        }
        // ule(x, c) => ult(x, c + 1) if c != -1
        if (op == Op.ULE && isConstant(second) && value(second) != -1) {
            return fired("strictlyBelow", build(Op.ULT, type, first, constant(type(first), value(second) + 1)));
        }
        // uge(x, c) => ugt(x, c - 1) if c != 0
        if (op == Op.UGE && isConstant(second) && value(second) != 0) {
            return fired("strictlyAbove", build(Op.UGT, type, first, constant(type(first), value(second) - 1)));
        }
        // eq(p, 0) => xor(p, 1)
        if (op == Op.EQ && is(second, 0) && type(first) == type) {
            return fired("isZeroBit", build(Op.XOR, type, first, constant(type, 1)));
        }
        // op(sub(x, y), 0) => op(x, y) for op in equalities
        if ((op == Op.EQ || op == Op.NE) && op(first) == Op.SUB && is(second, 0)) {
            return fired("testDifference", build(op, type, left(first), right(first)));
        }
        // op(add(x, c), d) => op(x, d - c) if hasOneUse(add(x, c)) for op in equalities
        if ((op == Op.EQ || op == Op.NE)
                && op(first) == Op.ADD
                && isConstant(right(first))
                && isConstant(second)
                && hasOneUse(first)) {
            return fired(
                    "testSum",
                    build(op, type, left(first), constant(type(first), value(second) - value(right(first)))));
        }
        // op.any(add.any(x, y), x) => op(y, 0) for op in equalities
        if ((op == Op.EQ || op == Op.NE) && op(first) == Op.ADD && second == left(first)) {
            return fired("testSumAndTerm", build(op, type, right(first), constant(type(first), 0)));
        }
        // op.any(add.any(x, y), x) => op(y, 0) for op in equalities
        if ((op == Op.EQ || op == Op.NE) && op(second) == Op.ADD && left(second) == first) {
            return fired("testSumAndTerm", build(op, type, right(second), constant(type(first), 0)));
        }
        // op.any(add.any(x, y), x) => op(y, 0) for op in equalities
        if ((op == Op.EQ || op == Op.NE) && op(first) == Op.ADD && second == right(first)) {
            return fired("testSumAndTerm", build(op, type, left(first), constant(type(first), 0)));
        }
        // op.any(add.any(x, y), x) => op(y, 0) for op in equalities
        if ((op == Op.EQ || op == Op.NE) && op(second) == Op.ADD && right(second) == first) {
            return fired("testSumAndTerm", build(op, type, left(second), constant(type(first), 0)));
        }
        // op(add.nsw(x, c), d) => op(x, d - c) if hasOneUse(add.nsw(x, c)) && differenceFits(d, c, x) for op in
        // signedOrders
        if ((op == Op.SLT || op == Op.SLE || op == Op.SGT || op == Op.SGE)
                && op(first) == Op.ADD
                && has(first, Flags.NSW)
                && isConstant(right(first))
                && isConstant(second)
                && hasOneUse(first)
                && differenceFits(value(second), value(right(first)), type(first))) {
            return fired(
                    "orderSum",
                    build(op, type, left(first), constant(type(first), value(second) - value(right(first)))));
        }
        // op(ashr.exact(x, c), 0) => op(x, 0) for op in equalities
        if ((op == Op.EQ || op == Op.NE)
                && op(first) == Op.ASHR
                && has(first, Flags.EXACT)
                && isConstant(right(first))
                && is(second, 0)) {
            return fired("testExactShift", build(op, type, left(first), constant(type(first), 0)));
        }
        // op(select(p, c, d), e) => select(p, holds(op, c, e) ? 1 : 0, holds(op, d, e) ? 1 : 0) for op in comparisons
        if (op(first) == Op.SELECT && isConstant(right(first)) && isConstant(last(first)) && isConstant(second)) {
            return fired(
                    "compareChoice",
                    select(
                            left(first),
                            constant(type, holds(op, value(right(first)), value(second)) ? 1 : 0),
                            constant(type, holds(op, value(last(first)), value(second)) ? 1 : 0)));
        }
        // op(sdiv.exact(x, c), 0) => op(x, 0) for op in equalities
        if ((op == Op.EQ || op == Op.NE)
                && op(first) == Op.SDIV
                && has(first, Flags.EXACT)
                && isConstant(right(first))
                && is(second, 0)) {
            return fired("testExactQuotient", build(op, type, left(first), constant(type(first), 0)));
        }
        return NONE;
    }

    private boolean differenceFits(long c, long d, Type t) {
        return wrap(c - d, t) == c - d && ((c ^ d) & (c ^ c - d)) >= 0;
    }

    private boolean isPowerOfTwo(long c) {
        return c != 0 && (c & c - 1) == 0;
    }

    private boolean isZeroOrOne(int x) {
        return isScalar(x) && (ones(x) & ~1) == 0;
    }

    private long least(Type t) {
        return -1L << width(t) - 1;
    }
}
