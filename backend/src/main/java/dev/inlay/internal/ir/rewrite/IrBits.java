// Generated from bits.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.ir.rewrite;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Type;

final class IrBits extends IrRewriter {
    IrBits(Peepholes owner) {
        super(owner);
    }

    int rewrite(Op op, Type type, int first, int second, int third) {
        return switch (op) {
            case AND -> onAnd(type, first, second);
            case ASHR, SHL, LSHR -> onAshr(op, type, first, second);
            case OR, XOR, ADD -> onOr(op, type, first, second);
            default -> NONE;
        };
    }

    private int onAnd(Type type, int first, int second) {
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
        // and(or.any(x, y), c) => and(x, c) if (ones(y) & c) == 0
        if (op(first) == Op.OR && isConstant(second) && (ones(right(first)) & value(second)) == 0) {
            return fired("maskOneSide", build(Op.AND, type, left(first), constant(type, value(second))));
        }
        // and(or.any(x, y), c) => and(x, c) if (ones(y) & c) == 0
        if (op(first) == Op.OR && isConstant(second) && (ones(left(first)) & value(second)) == 0) {
            return fired("maskOneSide", build(Op.AND, type, right(first), constant(type, value(second))));
        }
        return NONE;
    }

    private int onAshr(Op op, Type type, int first, int second) {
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
        // shl(op.exact(x, c), c) => x for op in lshr ashr
        if (op == Op.SHL
                && (op(first) == Op.LSHR || op(first) == Op.ASHR)
                && has(first, Flags.EXACT)
                && isConstant(right(first))
                && is(second, value(right(first)))) {
            return fired("shiftBackLeft", left(first));
        }
        // ashr(shl.nsw(x, c), c) => x
        if (op == Op.ASHR
                && op(first) == Op.SHL
                && has(first, Flags.NSW)
                && isConstant(right(first))
                && is(second, value(right(first)))) {
            return fired("shiftBackRight", left(first));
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
        // ashr(x, c) => x if isCount(c, x) && signBits(x) == width(x)
        if (op == Op.ASHR && isConstant(second) && isCount(value(second), type) && signBits(first) == width(type)) {
            return fired("shiftSigns", first);
        }
        // lshr(or.any(x, y), c) => lshr(x, c) if isCount(c, x) && ones(y) >>> c == 0
        if (op == Op.LSHR
                && op(first) == Op.OR
                && isConstant(second)
                && isCount(value(second), type)
                && ones(right(first)) >>> value(second) == 0) {
            return fired("shiftOneSide", build(Op.LSHR, type, left(first), constant(type, value(second))));
        }
        // lshr(or.any(x, y), c) => lshr(x, c) if isCount(c, x) && ones(y) >>> c == 0
        if (op == Op.LSHR
                && op(first) == Op.OR
                && isConstant(second)
                && isCount(value(second), type)
                && ones(left(first)) >>> value(second) == 0) {
            return fired("shiftOneSide", build(Op.LSHR, type, right(first), constant(type, value(second))));
        }
        // shl(and(op(x, c), d), c) => and(x, d << c) if isCount(c, x) for op in lshr ashr
        if (op == Op.SHL
                && op(first) == Op.AND
                && (op(left(first)) == Op.LSHR || op(left(first)) == Op.ASHR)
                && isConstant(right(left(first)))
                && isConstant(right(first))
                && is(second, value(right(left(first))))
                && isCount(value(right(left(first))), type)) {
            return fired(
                    "maskInPlace",
                    build(
                            Op.AND,
                            type,
                            left(left(first)),
                            constant(type, value(right(first)) << value(right(left(first))))));
        }
        return NONE;
    }

    private int onOr(Op op, Type type, int first, int second) {
        // or(or(x, c), d) => or(x, c | d)
        if (op == Op.OR && op(first) == Op.OR && isConstant(right(first)) && isConstant(second)) {
            return fired(
                    "orConstants",
                    build(Op.OR, type, left(first), constant(type, value(right(first)) | value(second))));
        }
        // xor(xor(x, c), d) => xor(x, c ^ d)
        if (op == Op.XOR && op(first) == Op.XOR && isConstant(right(first)) && isConstant(second)) {
            return fired(
                    "xorConstants",
                    build(Op.XOR, type, left(first), constant(type, value(right(first)) ^ value(second))));
        }
        // xor(p, 1) => not(p) if isNegatable(p)
        if (op == Op.XOR && is(second, 1) && type == TRUTH && isNegatable(first)) {
            return fired("negateComparison", not(first));
        }
        // or(and(x, c), and(x, d)) => and(x, c | d)
        if (op == Op.OR
                && op(first) == Op.AND
                && isConstant(right(first))
                && op(second) == Op.AND
                && left(second) == left(first)
                && isConstant(right(second))) {
            return fired(
                    "joinMasks",
                    build(Op.AND, type, left(first), constant(type, value(right(first)) | value(right(second)))));
        }
        // xor(xor.any(x, y), y) => x
        if (op == Op.XOR && op(first) == Op.XOR && second == right(first)) {
            return fired("xorTwice", left(first));
        }
        // xor(xor.any(x, y), y) => x
        if (op == Op.XOR && op(first) == Op.XOR && second == left(first)) {
            return fired("xorTwice", right(first));
        }
        // op.any(shl(x, c), lshr(x, d)) => rotl(x, c) if c > 0 && d > 0 && c + d == width(x) && width(x) >= 32 for op
        // in or xor add
        if (op(first) == Op.SHL
                && isConstant(right(first))
                && op(second) == Op.LSHR
                && left(second) == left(first)
                && isConstant(right(second))
                && value(right(first)) > 0
                && value(right(second)) > 0
                && value(right(first)) + value(right(second)) == width(type)
                && width(type) >= 32) {
            return fired("rotateByConstant", build(Op.ROTL, type, left(first), constant(type, value(right(first)))));
        }
        // op.any(shl(x, c), lshr(x, d)) => rotl(x, c) if c > 0 && d > 0 && c + d == width(x) && width(x) >= 32 for op
        // in or xor add
        if (op(first) == Op.LSHR
                && isConstant(right(first))
                && op(second) == Op.SHL
                && left(second) == left(first)
                && isConstant(right(second))
                && value(right(second)) > 0
                && value(right(first)) > 0
                && value(right(second)) + value(right(first)) == width(type)
                && width(type) >= 32) {
            return fired("rotateByConstant", build(Op.ROTL, type, left(first), constant(type, value(right(second)))));
        }
        // or.any(shl(x, y), lshr(x, sub(c, y))) => rotl(x, y) if c == width(x) && c >= 32
        if (op == Op.OR
                && op(first) == Op.SHL
                && op(second) == Op.LSHR
                && left(second) == left(first)
                && op(right(second)) == Op.SUB
                && isConstant(left(right(second)))
                && right(right(second)) == right(first)
                && value(left(right(second))) == width(type)
                && value(left(right(second))) >= 32) {
            return fired("rotateLeft", build(Op.ROTL, type, left(first), right(first)));
        }
        // or.any(shl(x, y), lshr(x, sub(c, y))) => rotl(x, y) if c == width(x) && c >= 32
        if (op == Op.OR
                && op(first) == Op.LSHR
                && op(right(first)) == Op.SUB
                && isConstant(left(right(first)))
                && op(second) == Op.SHL
                && left(second) == left(first)
                && right(second) == right(right(first))
                && value(left(right(first))) == width(type)
                && value(left(right(first))) >= 32) {
            return fired("rotateLeft", build(Op.ROTL, type, left(first), right(right(first))));
        }
        // or.any(lshr(x, y), shl(x, sub(c, y))) => rotr(x, y) if c == width(x) && c >= 32
        if (op == Op.OR
                && op(first) == Op.LSHR
                && op(second) == Op.SHL
                && left(second) == left(first)
                && op(right(second)) == Op.SUB
                && isConstant(left(right(second)))
                && right(right(second)) == right(first)
                && value(left(right(second))) == width(type)
                && value(left(right(second))) >= 32) {
            return fired("rotateRight", build(Op.ROTR, type, left(first), right(first)));
        }
        // or.any(lshr(x, y), shl(x, sub(c, y))) => rotr(x, y) if c == width(x) && c >= 32
        if (op == Op.OR
                && op(first) == Op.SHL
                && op(right(first)) == Op.SUB
                && isConstant(left(right(first)))
                && op(second) == Op.LSHR
                && left(second) == left(first)
                && right(second) == right(right(first))
                && value(left(right(first))) == width(type)
                && value(left(right(first))) >= 32) {
            return fired("rotateRight", build(Op.ROTR, type, left(first), right(right(first))));
        }
        // or.any(shl(x, zext(y)), lshr(x, zext(sub(c, y)))) => rotl(x, zext(y)) if c == width(x) && c >= 32
        if (op == Op.OR
                && op(first) == Op.SHL
                && op(right(first)) == Op.ZEXT
                && op(second) == Op.LSHR
                && left(second) == left(first)
                && op(right(second)) == Op.ZEXT
                && op(left(right(second))) == Op.SUB
                && isConstant(left(left(right(second))))
                && right(left(right(second))) == left(right(first))
                && value(left(left(right(second)))) == width(type)
                && value(left(left(right(second)))) >= 32) {
            return fired("rotateWideLeft", build(Op.ROTL, type, left(first), build(Op.ZEXT, type, left(right(first)))));
        }
        // or.any(shl(x, zext(y)), lshr(x, zext(sub(c, y)))) => rotl(x, zext(y)) if c == width(x) && c >= 32
        if (op == Op.OR
                && op(first) == Op.LSHR
                && op(right(first)) == Op.ZEXT
                && op(left(right(first))) == Op.SUB
                && isConstant(left(left(right(first))))
                && op(second) == Op.SHL
                && left(second) == left(first)
                && op(right(second)) == Op.ZEXT
                && left(right(second)) == right(left(right(first)))
                && value(left(left(right(first)))) == width(type)
                && value(left(left(right(first)))) >= 32) {
            return fired(
                    "rotateWideLeft",
                    build(Op.ROTL, type, left(first), build(Op.ZEXT, type, right(left(right(first))))));
        }
        // or.any(lshr(x, zext(y)), shl(x, zext(sub(c, y)))) => rotr(x, zext(y)) if c == width(x) && c >= 32
        if (op == Op.OR
                && op(first) == Op.LSHR
                && op(right(first)) == Op.ZEXT
                && op(second) == Op.SHL
                && left(second) == left(first)
                && op(right(second)) == Op.ZEXT
                && op(left(right(second))) == Op.SUB
                && isConstant(left(left(right(second))))
                && right(left(right(second))) == left(right(first))
                && value(left(left(right(second)))) == width(type)
                && value(left(left(right(second)))) >= 32) {
            return fired(
                    "rotateWideRight", build(Op.ROTR, type, left(first), build(Op.ZEXT, type, left(right(first)))));
        }
        // or.any(lshr(x, zext(y)), shl(x, zext(sub(c, y)))) => rotr(x, zext(y)) if c == width(x) && c >= 32
        if (op == Op.OR
                && op(first) == Op.SHL
                && op(right(first)) == Op.ZEXT
                && op(left(right(first))) == Op.SUB
                && isConstant(left(left(right(first))))
                && op(second) == Op.LSHR
                && left(second) == left(first)
                && op(right(second)) == Op.ZEXT
                && left(right(second)) == right(left(right(first)))
                && value(left(left(right(first)))) == width(type)
                && value(left(left(right(first)))) >= 32) {
            return fired(
                    "rotateWideRight",
                    build(Op.ROTR, type, left(first), build(Op.ZEXT, type, right(left(right(first))))));
        }
        return NONE;
    }

    private boolean hasNoSign(int x) {
        return ones(x) >>> width(type(x)) - 1 == 0;
    }

    private boolean isCount(long c, Type t) {
        return c >= 0 && c < width(t);
    }
}
