// Generated from selects.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;

final class DagSelects extends DagRewriter {
    DagSelects(DagBuilder owner) {
        super(owner);
    }

    int rewrite(Op op, ValueType type, int first, int second, int third) {
        return switch (op) {
            case SELECT -> onSelect(type, first, second, third);
            default -> NONE;
        };
    }

    private int onSelect(ValueType type, int first, int second, int third) {
        // select(p, c, d) => add(shl(number(p), trailingZeros(c - d)), d) if wrap(c - d, it) == 1 || d == 0 &&
        // isPowerOfTwo(c)
        if (isConstant(second)
                && isConstant(third)
                && (wrap(value(second) - value(third), type) == 1
                        || value(third) == 0 && isPowerOfTwo(value(second)))) {
            return fired(
                    "stepByCondition",
                    build(
                            Op.ADD,
                            type,
                            build(
                                    Op.SHL,
                                    type,
                                    number(type, first),
                                    constant(type, trailingZeros(value(second) - value(third)))),
                            constant(type, value(third))));
        }
        // select(slt(x, 0), -1, 0) => ashr(x, width(x) - 1)
        if (op(first) == Op.SLT && is(right(first), 0) && is(second, -1) && is(third, 0) && type(left(first)) == type) {
            return fired("spreadSign", build(Op.ASHR, type, left(first), constant(type, width(type) - 1)));
        }
        // select(p, -1, 0) => sub(0, number(p))
        if (is(second, -1) && is(third, 0)) {
            return fired("spreadCondition", build(Op.SUB, type, constant(type, 0), number(type, first)));
        }
        // select(p, c, d) => select(not(p), d, c) if isNegatable(p) && (wrap(c - d, it) == -1 || c == 0 &&
        // isPowerOfTwo(d))
        if (isConstant(second)
                && isConstant(third)
                && isNegatable(first)
                && (wrap(value(second) - value(third), type) == -1
                        || value(second) == 0 && isPowerOfTwo(value(third)))) {
            return fired(
                    "exchangeChoices", select(not(first), constant(type, value(third)), constant(type, value(second))));
        }
        // select(p, x, 0) => and(number(p), x) if width(x) == 32 && isZeroOrOne(x) && !isConstant(x)
        if (is(third, 0) && width(type) == 32 && isZeroOrOne(second) && !isConstant(second)) {
            return fired("both", build(Op.AND, type, number(type, first), second));
        }
        // select(p, 1, x) => or(number(p), x) if width(x) == 32 && isZeroOrOne(x) && !isConstant(x)
        if (is(second, 1) && width(type) == 32 && isZeroOrOne(third) && !isConstant(third)) {
            return fired("either", build(Op.OR, type, number(type, first), third));
        }
        return NONE;
    }

    private boolean isPowerOfTwo(long c) {
        return c != 0 && (c & c - 1) == 0;
    }

    private boolean isZeroOrOne(int x) {
        return isScalar(x) && (ones(x) & ~1) == 0;
    }
}
