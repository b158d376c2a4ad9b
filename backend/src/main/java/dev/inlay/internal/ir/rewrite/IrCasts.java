// Generated from casts.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.ir.rewrite;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Type;

final class IrCasts extends IrRewriter {
    IrCasts(Peepholes owner) {
        super(owner);
    }

    int rewrite(Op op, Type type, int first, int second, int third) {
        return switch (op) {
            case TRUNC -> onTrunc(type, first);
            case AND, OR, XOR -> onAnd(op, type, first, second);
            case SEXT, ZEXT -> onSext(op, type, first);
            default -> NONE;
        };
    }

    private int onTrunc(Type type, int first) {
        // trunc(trunc(x)) => trunc(x)
        if (op(first) == Op.TRUNC && width(type) < width(type(left(first)))) {
            return fired("truncateTwice", build(Op.TRUNC, type, left(first)));
        }
        // trunc(op(x)) => op(x) for op in extensions
        if ((op(first) == Op.SEXT || op(first) == Op.ZEXT) && width(type(left(first))) < width(type)) {
            return fired("extendLess", build(op(first), type, left(first)));
        }
        // trunc(op(x)) => trunc(x) for op in extensions
        if ((op(first) == Op.SEXT || op(first) == Op.ZEXT) && width(type) < width(type(left(first)))) {
            return fired("truncateLess", build(Op.TRUNC, type, left(first)));
        }
        // trunc(or.any(x, y)) => trunc(x) if unsigned(ones(y), it) == 0
        if (op(first) == Op.OR && unsigned(ones(right(first)), type) == 0) {
            return fired("truncateOneSide", build(Op.TRUNC, type, left(first)));
        }
        // trunc(or.any(x, y)) => trunc(x) if unsigned(ones(y), it) == 0
        if (op(first) == Op.OR && unsigned(ones(left(first)), type) == 0) {
            return fired("truncateOneSide", build(Op.TRUNC, type, right(first)));
        }
        // trunc(and(x, c)) => trunc(x) if unsigned(~c, it) == 0
        if (op(first) == Op.AND && isConstant(right(first)) && unsigned(~value(right(first)), type) == 0) {
            return fired("truncateMask", build(Op.TRUNC, type, left(first)));
        }
        return NONE;
    }

    private int onAnd(Op op, Type type, int first, int second) {
        // op(zext(x), zext(y)) => zext(op(x, y)) if width(x) == 1 for op in logic
        if (op(first) == Op.ZEXT
                && op(second) == Op.ZEXT
                && type(left(second)) == type(left(first))
                && width(type(left(first))) == 1) {
            return fired("narrowLogic", build(Op.ZEXT, type, build(op, type(left(first)), left(first), left(second))));
        }
        // xor(zext(x), 1) => zext(xor(x, 1)) if width(x) == 1
        if (op == Op.XOR && op(first) == Op.ZEXT && is(second, 1) && width(type(left(first))) == 1) {
            return fired(
                    "narrowNegation",
                    build(
                            Op.ZEXT,
                            type,
                            build(Op.XOR, type(left(first)), left(first), constant(type(left(first)), 1))));
        }
        return NONE;
    }

    private int onSext(Op op, Type type, int first) {
        // sext(trunc(x)) => x if signBits(x) > width(x) - width(trunc(x))
        if (op == Op.SEXT
                && op(first) == Op.TRUNC
                && type(left(first)) == type
                && signBits(left(first)) > width(type) - width(type(first))) {
            return fired("signsKept", left(first));
        }
        // zext(trunc(x)) => x if (ones(x) & ~unsigned(-1, trunc(x))) == 0
        if (op == Op.ZEXT
                && op(first) == Op.TRUNC
                && type(left(first)) == type
                && (ones(left(first)) & ~unsigned(-1, type(first))) == 0) {
            return fired("zerosKept", left(first));
        }
        // op(op(x)) => op(x) for op in extensions
        if (op(first) == op && width(type(left(first))) < width(type)) {
            return fired("extendTwice", build(op, type, left(first)));
        }
        // sext(zext(x)) => zext(x)
        if (op == Op.SEXT && op(first) == Op.ZEXT && width(type(left(first))) < width(type)) {
            return fired("extendZeros", build(Op.ZEXT, type, left(first)));
        }
        // sext(x) => zext.nneg(x) if hasNoSign(x)
        if (op == Op.SEXT && hasNoSign(first)) {
            return fired("extendNonNegative", flagged(Flags.NNEG, build(Op.ZEXT, type, first)));
        }
        // zext(trunc(x)) => and(x, unsigned(-1, trunc(x)))
        if (op == Op.ZEXT && op(first) == Op.TRUNC && type(left(first)) == type) {
            return fired("maskLowBits", build(Op.AND, type, left(first), constant(type, unsigned(-1, type(first)))));
        }
        // zext(and(trunc(x), c)) => and(x, unsigned(c, trunc(x)))
        if (op == Op.ZEXT
                && op(first) == Op.AND
                && op(left(first)) == Op.TRUNC
                && isConstant(right(first))
                && type(left(left(first))) == type) {
            return fired(
                    "maskBeforeWidening",
                    build(Op.AND, type, left(left(first)), constant(type, unsigned(value(right(first)), type(first)))));
        }
        // zext(select(p, c, d)) => select(p, unsigned(c, c), unsigned(d, d))
        if (op == Op.ZEXT && op(first) == Op.SELECT && isConstant(right(first)) && isConstant(last(first))) {
            return fired(
                    "extendChoice",
                    select(
                            left(first),
                            constant(type, unsigned(value(right(first)), type(first))),
                            constant(type, unsigned(value(last(first)), type(first)))));
        }
        return NONE;
    }

    private boolean hasNoSign(int x) {
        return ones(x) >>> width(type(x)) - 1 == 0;
    }
}
