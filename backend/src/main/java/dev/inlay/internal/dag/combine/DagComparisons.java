// Generated from comparisons.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;

final class DagComparisons extends DagRewriter {
    DagComparisons(DagBuilder owner) {
        super(owner);
    }

    int rewrite(Op op, ValueType type, int first, int second, int third) {
        return switch (op) {
            case EQ, NE, SLT, SLE, SGT, SGE, ULT, ULE, UGT, UGE -> onEq(op, type, first, second);
            default -> NONE;
        };
    }

    private int onEq(Op op, ValueType type, int first, int second) {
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
        // op(x, c) => holds(op, 0, c) ? 1 : 0 if holds(op, 0, c) == holds(op, wrap(ones(x), x), c) for op in
        // unsignedOrders
        if ((op == Op.ULT || op == Op.ULE || op == Op.UGT || op == Op.UGE)
                && isConstant(second)
                && holds(op, 0, value(second)) == holds(op, wrap(ones(first), type(first)), value(second))) {
            return fired("decideUnsigned", constant(type, holds(op, 0, value(second)) ? 1 : 0));
        }
        // op(x, c) => holds(op, 0, c) ? 1 : 0 if hasNoSign(x) && holds(op, 0, c) == holds(op, ones(x), c) for op in
        // signedOrders
        if ((op == Op.SLT || op == Op.SLE || op == Op.SGT || op == Op.SGE)
                && isConstant(second)
                && hasNoSign(first)
                && holds(op, 0, value(second)) == holds(op, ones(first), value(second))) {
            return fired("decideNonNegative", constant(type, holds(op, 0, value(second)) ? 1 : 0));
        }
        // op(x, c) => holds(op, 0, c) ? 1 : 0 if holds(op, signedFloor(x), c) == holds(op, ~signedFloor(x), c) for op
        // in signedOrders
        if ((op == Op.SLT || op == Op.SLE || op == Op.SGT || op == Op.SGE)
                && isConstant(second)
                && holds(op, signedFloor(first), value(second)) == holds(op, ~signedFloor(first), value(second))) {
            return fired("decideSigned", constant(type, holds(op, 0, value(second)) ? 1 : 0));
        }
        // uge(x, 1) => ne(x, 0)
        if (op == Op.UGE && is(second, 1)) {
            return fired("atLeastOne", build(Op.NE, type, first, constant(type(first), 0)));
        }
        // ule(x, 0) => eq(x, 0)
        if (op == Op.ULE && is(second, 0)) {
            return fired("atMostZero", build(Op.EQ, type, first, constant(type(first), 0)));
        }
        // slt(x, 1) => sle(x, 0)
        if (op == Op.SLT && is(second, 1)) {
            return fired("notPositive", build(Op.SLE, type, first, constant(type(first), 0)));
        }
        // sge(x, 1) => sgt(x, 0)
        if (op == Op.SGE && is(second, 1)) {
            return fired("positive", build(Op.SGT, type, first, constant(type(first), 0)));
        }
        // sle(x, -1) => slt(x, 0)
        if (op == Op.SLE && is(second, -1)) {
            return fired("negative", build(Op.SLT, type, first, constant(type(first), 0)));
        }
        // sgt(x, -1) => sge(x, 0)
        if (op == Op.SGT && is(second, -1)) {
            return fired("notNegative", build(Op.SGE, type, first, constant(type(first), 0)));
        }
        // ult(x, 1) => eq(x, 0)
        if (op == Op.ULT && is(second, 1)) {
            return fired("belowOne", build(Op.EQ, type, first, constant(type(first), 0)));
        }
        // ugt(x, 0) => ne(x, 0)
        if (op == Op.UGT && is(second, 0)) {
            return fired("aboveZero", build(Op.NE, type, first, constant(type(first), 0)));
        }
        return NONE;
    }

    private boolean hasNoSign(int x) {
        return ones(x) >>> width(type(x)) - 1 == 0;
    }

    private boolean isPowerOfTwo(long c) {
        return c != 0 && (c & c - 1) == 0;
    }

    private boolean isZeroOrOne(int x) {
        return isScalar(x) && (ones(x) & ~1) == 0;
    }

    private long signedFloor(int x) {
        return -1L << width(type(x)) - signBits(x);
    }
}
