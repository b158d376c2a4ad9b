// Generated from arithmetic.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.ir.rewrite;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Type;

final class IrArithmetic extends IrRewriter {
    IrArithmetic(Peepholes owner) {
        super(owner);
    }

    int rewrite(Op op, Type type, int first, int second, int third) {
        return switch (op) {
            case ADD -> onAdd(type, first, second);
            case SUB -> onSub(type, first, second);
            case UDIV -> onUdiv(type, first, second);
            case UREM -> onUrem(type, first, second);
            case SREM -> onSrem(type, first, second);
            case MUL -> onMul(type, first, second);
            case SDIV -> onSdiv(type, first, second);
            default -> NONE;
        };
    }

    private int onAdd(Type type, int first, int second) {
        // add.nsw(add.nsw(x, c), d) => add.nsw(x, c + d) if sumFits(c, d, x)
        if (rootHas(Flags.NSW)
                && op(first) == Op.ADD
                && has(first, Flags.NSW)
                && isConstant(right(first))
                && isConstant(second)
                && sumFits(value(right(first)), value(second), type)) {
            return fired(
                    "addSignedConstants",
                    flagged(
                            Flags.NSW,
                            build(Op.ADD, type, left(first), constant(type, value(right(first)) + value(second)))));
        }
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
        // add.any(sub(x, y), y) => x
        if (op(first) == Op.SUB && second == right(first)) {
            return fired("addBack", left(first));
        }
        // add.any(sub(x, y), y) => x
        if (op(second) == Op.SUB && right(second) == first) {
            return fired("addBack", left(second));
        }
        return NONE;
    }

    private int onSub(Type type, int first, int second) {
        // sub.nsw(x, c) => add.nsw(x, -c) if c != least(x)
        if (rootHas(Flags.NSW) && isConstant(second) && value(second) != least(type)) {
            return fired(
                    "subtractSigned", flagged(Flags.NSW, build(Op.ADD, type, first, constant(type, -value(second)))));
        }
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
        // sub(x, add.any(x, y)) => sub(0, y)
        if (op(second) == Op.ADD && left(second) == first) {
            return fired("subtractSum", build(Op.SUB, type, constant(type, 0), right(second)));
        }
        // sub(x, add.any(x, y)) => sub(0, y)
        if (op(second) == Op.ADD && right(second) == first) {
            return fired("subtractSum", build(Op.SUB, type, constant(type, 0), left(second)));
        }
        // sub(x, sub(x, y)) => y
        if (op(second) == Op.SUB && left(second) == first) {
            return fired("subtractDifference", right(second));
        }
        // sub(sub(x, y), x) => sub(0, y)
        if (op(first) == Op.SUB && second == left(first)) {
            return fired("subtractMinuend", build(Op.SUB, type, constant(type, 0), right(first)));
        }
        // sub(add.any(x, y), add(x, z)) => sub(y, z)
        if (op(first) == Op.ADD && op(second) == Op.ADD && left(second) == left(first)) {
            return fired("subtractSums", build(Op.SUB, type, right(first), right(second)));
        }
        // sub(add.any(x, y), add(x, z)) => sub(y, z)
        if (op(first) == Op.ADD && op(second) == Op.ADD && left(second) == right(first)) {
            return fired("subtractSums", build(Op.SUB, type, left(first), right(second)));
        }
        // sub(c, add(x, d)) => sub(c - d, x)
        if (isConstant(first) && op(second) == Op.ADD && isConstant(right(second))) {
            return fired(
                    "subtractFromConstant",
                    build(Op.SUB, type, constant(type, value(first) - value(right(second))), left(second)));
        }
        return NONE;
    }

    private int onUdiv(Type type, int first, int second) {
        // udiv(x, c) => lshr(x, trailingZeros(c)) if isPowerOfTwo(unsigned(c, x))
        if (isConstant(second) && isPowerOfTwo(unsigned(value(second), type))) {
            return fired("divideByShifting", build(Op.LSHR, type, first, constant(type, trailingZeros(value(second)))));
        }
        return NONE;
    }

    private int onUrem(Type type, int first, int second) {
        // urem(x, c) => and(x, c - 1) if isPowerOfTwo(unsigned(c, x))
        if (isConstant(second) && isPowerOfTwo(unsigned(value(second), type))) {
            return fired("remainderByMasking", build(Op.AND, type, first, constant(type, value(second) - 1)));
        }
        return NONE;
    }

    private int onSrem(Type type, int first, int second) {
        // srem(x, y) => urem(x, y) if hasNoSign(x) && hasNoSign(y)
        if (hasNoSign(first) && hasNoSign(second)) {
            return fired("remainderUnsigned", build(Op.UREM, type, first, second));
        }
        return NONE;
    }

    private int onMul(Type type, int first, int second) {
        // mul.nsw(x, c) => shl.nsw(x, trailingZeros(c)) if c > 0 && isPowerOfTwo(c)
        if (rootHas(Flags.NSW) && isConstant(second) && value(second) > 0 && isPowerOfTwo(value(second))) {
            return fired(
                    "scaleSigned",
                    flagged(Flags.NSW, build(Op.SHL, type, first, constant(type, trailingZeros(value(second))))));
        }
        // mul(x, c) => shl(x, trailingZeros(c)) if isPowerOfTwo(unsigned(c, x))
        if (isConstant(second) && isPowerOfTwo(unsigned(value(second), type))) {
            return fired("scale", build(Op.SHL, type, first, constant(type, trailingZeros(value(second)))));
        }
        // mul(mul(x, c), d) => mul(x, c * d)
        if (op(first) == Op.MUL && isConstant(right(first)) && isConstant(second)) {
            return fired(
                    "multiplyConstants",
                    build(Op.MUL, type, left(first), constant(type, value(right(first)) * value(second))));
        }
        // mul(op.exact(x, c), c) => x for op in sdiv udiv
        if ((op(first) == Op.SDIV || op(first) == Op.UDIV)
                && has(first, Flags.EXACT)
                && isConstant(right(first))
                && is(second, value(right(first)))) {
            return fired("multiplyBack", left(first));
        }
        return NONE;
    }

    private int onSdiv(Type type, int first, int second) {
        // sdiv.exact(x, c) => ashr.exact(x, trailingZeros(c)) if c > 0 && isPowerOfTwo(c)
        if (rootHas(Flags.EXACT) && isConstant(second) && value(second) > 0 && isPowerOfTwo(value(second))) {
            return fired(
                    "divideExactly",
                    flagged(Flags.EXACT, build(Op.ASHR, type, first, constant(type, trailingZeros(value(second))))));
        }
        // sdiv(x, y) => udiv(x, y) if hasNoSign(x) && hasNoSign(y)
        if (hasNoSign(first) && hasNoSign(second)) {
            return fired("divideUnsigned", build(Op.UDIV, type, first, second));
        }
        // sdiv(mul.nsw(x, c), c) => x
        if (op(first) == Op.MUL
                && has(first, Flags.NSW)
                && isConstant(right(first))
                && is(second, value(right(first)))) {
            return fired("divideBack", left(first));
        }
        return NONE;
    }

    private boolean hasNoSign(int x) {
        return ones(x) >>> width(type(x)) - 1 == 0;
    }

    private boolean isPowerOfTwo(long c) {
        return c != 0 && (c & c - 1) == 0;
    }

    private long least(Type t) {
        return -1L << width(t) - 1;
    }

    private boolean sumFits(long c, long d, Type t) {
        return wrap(c + d, t) == c + d && ((c ^ c + d) & (d ^ c + d)) >= 0;
    }
}
