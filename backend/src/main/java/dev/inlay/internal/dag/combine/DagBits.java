// Generated from bits.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;

final class DagBits extends DagRewriter {
    DagBits(DagBuilder owner) {
        super(owner);
    }

    int rewrite(Op op, ValueType type, int first, int second, int third) {
        return switch (op) {
            case OR -> onOr(type, first, second);
            case AND -> onAnd(type, first, second);
            case XOR -> onXor(type, first, second);
            case ASHR, SHL, LSHR -> onAshr(op, type, first, second);
            default -> NONE;
        };
    }

    private int onOr(ValueType type, int first, int second) {
        // or(or(x, c), d) => or(x, c | d)
        if (op(first) == Op.OR && isConstant(right(first)) && isConstant(second)) {
            return fired(
                    "orConstants",
                    build(Op.OR, type, left(first), constant(type, value(right(first)) | value(second))));
        }
        return NONE;
    }

    private int onAnd(ValueType type, int first, int second) {
        // and(and(x, c), d) => and(x, c & d)
        if (op(first) == Op.AND && isConstant(right(first)) && isConstant(second)) {
            return fired(
                    "andConstants",
                    build(Op.AND, type, left(first), constant(type, value(right(first)) & value(second))));
        }
        // and(ashr(x, c), d) => and(lshr(x, c), d) if c > 0 && c < width(x) && unsigned(d, x) >>> width(x) - c == 0
        if (op(first) == Op.ASHR
                && isConstant(right(first))
                && isConstant(second)
                && value(right(first)) > 0
                && value(right(first)) < width(type)
                && unsigned(value(second), type) >>> width(type) - value(right(first)) == 0) {
            return fired(
                    "maskAwaySign",
                    build(
                            Op.AND,
                            type,
                            build(Op.LSHR, type, left(first), constant(type, value(right(first)))),
                            constant(type, value(second))));
        }
        // and(sext(x), c) => zext(x) if c == unsigned(-1, x)
        if (op(first) == Op.SEXT && isConstant(second) && value(second) == unsigned(-1, type(left(first)))) {
            return fired("maskExtension", build(Op.ZEXT, type, left(first)));
        }
        return NONE;
    }

    private int onXor(ValueType type, int first, int second) {
        // xor(xor(x, c), d) => xor(x, c ^ d)
        if (op(first) == Op.XOR && isConstant(right(first)) && isConstant(second)) {
            return fired(
                    "xorConstants",
                    build(Op.XOR, type, left(first), constant(type, value(right(first)) ^ value(second))));
        }
        // xor(p, 1) => not(p) if isNegatable(p)
        if (is(second, 1) && type == TRUTH && isNegatable(first)) {
            return fired("negateComparison", not(first));
        }
        return NONE;
    }

    private int onAshr(Op op, ValueType type, int first, int second) {
        // ashr(x, y) => lshr(x, y) if hasNoSign(x)
        if (op == Op.ASHR && hasNoSign(first)) {
            return fired("shiftNonNegative", build(Op.LSHR, type, first, second));
        }
        // op(op(x, c), d) => op(x, c + d) if isCount(c, x) && isCount(d, x) && c + d < width(x) for op in shifts
        if (op(first) == op
                && isConstant(right(first))
                && isConstant(second)
                && isCount(value(right(first)), type)
                && isCount(value(second), type)
                && value(right(first)) + value(second) < width(type)) {
            return fired(
                    "shiftTwice", build(op, type, left(first), constant(type, value(right(first)) + value(second))));
        }
        // ashr(ashr(x, c), d) => ashr(x, width(x) - 1) if isCount(c, x) && isCount(d, x) && c + d >= width(x)
        if (op == Op.ASHR
                && op(first) == Op.ASHR
                && isConstant(right(first))
                && isConstant(second)
                && isCount(value(right(first)), type)
                && isCount(value(second), type)
                && value(right(first)) + value(second) >= width(type)) {
            return fired("shiftToSign", build(Op.ASHR, type, left(first), constant(type, width(type) - 1)));
        }
        // op(op(x, c), d) => 0 if isCount(c, x) && isCount(d, x) && c + d >= width(x) for op in shl lshr
        if ((op == Op.SHL || op == Op.LSHR)
                && op(first) == op
                && isConstant(right(first))
                && isConstant(second)
                && isCount(value(right(first)), type)
                && isCount(value(second), type)
                && value(right(first)) + value(second) >= width(type)) {
            return fired("shiftAway", constant(type, 0));
        }
        // shl(op(x, c), c) => and(x, -1 << c) if isCount(c, x) for op in lshr ashr
        if (op == Op.SHL
                && (op(first) == Op.LSHR || op(first) == Op.ASHR)
                && isConstant(right(first))
                && is(second, value(right(first)))
                && isCount(value(right(first)), type)) {
            return fired("clearLowBits", build(Op.AND, type, left(first), constant(type, -1L << value(right(first)))));
        }
        // op(x, c) => 0 if isCount(c, x) && ones(x) >>> c == 0 for op in lshr ashr
        if ((op == Op.LSHR || op == Op.ASHR)
                && isConstant(second)
                && isCount(value(second), type)
                && ones(first) >>> value(second) == 0) {
            return fired("shiftOutAll", constant(type, 0));
        }
        // lshr(shl(x, c), c) => and(x, unsigned(-1, x) >>> c) if isCount(c, x)
        if (op == Op.LSHR
                && op(first) == Op.SHL
                && isConstant(right(first))
                && is(second, value(right(first)))
                && isCount(value(right(first)), type)) {
            return fired(
                    "clearHighBits",
                    build(Op.AND, type, left(first), constant(type, unsigned(-1, type) >>> value(right(first)))));
        }
        // ashr(shl(x, c), c) => x if isCount(c, x) && signBits(x) > c
        if (op == Op.ASHR
                && op(first) == Op.SHL
                && isConstant(right(first))
                && is(second, value(right(first)))
                && isCount(value(right(first)), type)
                && signBits(left(first)) > value(right(first))) {
            return fired("extendedAlready", left(first));
        }
        // ashr(shl(x, c), c) => sub(0, x) if c == width(x) - 1 && isZeroOrOne(x)
        if (op == Op.ASHR
                && op(first) == Op.SHL
                && isConstant(right(first))
                && is(second, value(right(first)))
                && value(right(first)) == width(type) - 1
                && isZeroOrOne(left(first))) {
            return fired("extendBit", build(Op.SUB, type, constant(type, 0), left(first)));
        }
        // ashr(shl(x, 32), 32) => sext(trunc.i32(x)) if isScalar(x)
        if (op == Op.ASHR
                && op(first) == Op.SHL
                && is(right(first), 32)
                && is(second, 32)
                && width(ValueType.I32) < width(type)
                && width(ValueType.I32) < width(type)
                && isScalar(left(first))) {
            return fired("extendWord", build(Op.SEXT, type, build(Op.TRUNC, ValueType.I32, left(first))));
        }
        // ashr(shl(x, c), c) => sext8(x) if c == width(x) - 8 && isScalar(x)
        if (op == Op.ASHR
                && op(first) == Op.SHL
                && isConstant(right(first))
                && is(second, value(right(first)))
                && value(right(first)) == width(type) - 8
                && isScalar(left(first))) {
            return fired("extendByte", build(Op.SEXT8, type, left(first)));
        }
        // ashr(shl(x, c), c) => sext16(x) if c == width(x) - 16 && isScalar(x)
        if (op == Op.ASHR
                && op(first) == Op.SHL
                && isConstant(right(first))
                && is(second, value(right(first)))
                && value(right(first)) == width(type) - 16
                && isScalar(left(first))) {
            return fired("extendHalf", build(Op.SEXT16, type, left(first)));
        }
        // ashr(x, c) => x if isCount(c, x) && signBits(x) == width(x)
        if (op == Op.ASHR && isConstant(second) && isCount(value(second), type) && signBits(first) == width(type)) {
            return fired("shiftSigns", first);
        }
        return NONE;
    }

    private boolean hasNoSign(int x) {
        return ones(x) >>> width(type(x)) - 1 == 0;
    }

    private boolean isCount(long c, ValueType t) {
        return c >= 0 && c < width(t);
    }

    private boolean isZeroOrOne(int x) {
        return isScalar(x) && (ones(x) & ~1) == 0;
    }
}
