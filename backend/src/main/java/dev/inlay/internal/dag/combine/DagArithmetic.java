// Generated from arithmetic.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;

final class DagArithmetic extends DagRewriter {
    DagArithmetic(DagBuilder owner) {
        super(owner);
    }

    int rewrite(Op op, ValueType type, int first, int second, int third) {
        return switch (op) {
            case ADD -> onAdd(type, first, second);
            case SUB -> onSub(type, first, second);
            case MUL -> onMul(type, first, second);
            default -> NONE;
        };
    }

    private int onAdd(ValueType type, int first, int second) {
        // add(add(x, c), d) => add(x, c + d)
        if (op(first) == Op.ADD && isConstant(right(first)) && isConstant(second)) {
            return fired(
                    "addConstants",
                    build(Op.ADD, type, left(first), constant(type, value(right(first)) + value(second))));
        }
        // add(sub(c, x), d) => sub(c + d, x) if c != 0
        if (op(first) == Op.SUB && isConstant(left(first)) && isConstant(second) && value(left(first)) != 0) {
            return fired(
                    "addToDifference",
                    build(Op.SUB, type, constant(type, value(left(first)) + value(second)), right(first)));
        }
        // add(x, sub(0, y)) => sub(x, y)
        if (op(second) == Op.SUB && is(left(second), 0)) {
            return fired("addNegation", build(Op.SUB, type, first, right(second)));
        }
        // add(sub(0, x), y) => sub(y, x) if !isConstant(y)
        if (op(first) == Op.SUB && is(left(first), 0) && !isConstant(second)) {
            return fired("addToNegation", build(Op.SUB, type, second, right(first)));
        }
        return NONE;
    }

    private int onSub(ValueType type, int first, int second) {
        // sub(x, c) => add(x, -c)
        if (isConstant(second)) {
            return fired("subtractConstant", build(Op.ADD, type, first, constant(type, -value(second))));
        }
        // sub(x, sub(0, y)) => add(x, y)
        if (op(second) == Op.SUB && is(left(second), 0)) {
            return fired("subtractNegation", build(Op.ADD, type, first, right(second)));
        }
        // sub(add.any(x, y), x) => y
        if (op(first) == Op.ADD && second == left(first)) {
            return fired("subtractTerm", right(first));
        }
        // sub(add.any(x, y), x) => y
        if (op(first) == Op.ADD && second == right(first)) {
            return fired("subtractTerm", left(first));
        }
        return NONE;
    }

    private int onMul(ValueType type, int first, int second) {
        // mul(x, c) => shl(x, trailingZeros(c)) if isPowerOfTwo(unsigned(c, x))
        if (isConstant(second) && isPowerOfTwo(unsigned(value(second), type))) {
            return fired("scale", build(Op.SHL, type, first, constant(type, trailingZeros(value(second)))));
        }
        // mul(x, c) => sub(0, shl(x, trailingZeros(c))) if isPowerOfTwo(-c)
        if (isConstant(second) && isPowerOfTwo(-value(second))) {
            return fired(
                    "scaleAndNegate",
                    build(
                            Op.SUB,
                            type,
                            constant(type, 0),
                            build(Op.SHL, type, first, constant(type, trailingZeros(value(second))))));
        }
        // mul(mul(x, c), d) => mul(x, c * d)
        if (op(first) == Op.MUL && isConstant(right(first)) && isConstant(second)) {
            return fired(
                    "multiplyConstants",
                    build(Op.MUL, type, left(first), constant(type, value(right(first)) * value(second))));
        }
        return NONE;
    }

    private boolean isPowerOfTwo(long c) {
        return c != 0 && (c & c - 1) == 0;
    }
}
