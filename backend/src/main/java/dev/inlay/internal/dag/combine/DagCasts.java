// Generated from casts.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;

final class DagCasts extends DagRewriter {
    DagCasts(DagBuilder owner) {
        super(owner);
    }

    int rewrite(Op op, ValueType type, int first, int second, int third) {
        return switch (op) {
            case SEXT -> onSext(type, first);
            case ZEXT -> onZext(type, first);
            case SEXT8 -> onSext8(type, first);
            case SEXT16 -> onSext16(type, first);
            default -> NONE;
        };
    }

    private int onSext(ValueType type, int first) {
        // sext(trunc(x)) => x if signBits(x) > width(x) - width(trunc(x))
        if (op(first) == Op.TRUNC
                && type(left(first)) == type
                && signBits(left(first)) > width(type) - width(type(first))) {
            return fired("signsKept", left(first));
        }
        // sext(x) => zext(x) if !signExtendsWords() && hasNoSign(x)
        if (!signExtendsWords() && hasNoSign(first)) {
            return fired("preferZeros", build(Op.ZEXT, type, first));
        }
        return NONE;
    }

    private int onZext(ValueType type, int first) {
        // zext(trunc(x)) => x if (ones(x) & ~unsigned(-1, trunc(x))) == 0
        if (op(first) == Op.TRUNC
                && type(left(first)) == type
                && (ones(left(first)) & ~unsigned(-1, type(first))) == 0) {
            return fired("zerosKept", left(first));
        }
        // zext(x) => sext(x) if signExtendsWords() && hasNoSign(x)
        if (signExtendsWords() && hasNoSign(first)) {
            return fired("preferSigns", build(Op.SEXT, type, first));
        }
        return NONE;
    }

    private int onSext8(ValueType type, int first) {
        // sext8(x) => x if signBits(x) > width(x) - 8
        if (signBits(first) > width(type) - 8) {
            return fired("byteExtended", first);
        }
        return NONE;
    }

    private int onSext16(ValueType type, int first) {
        // sext16(x) => x if signBits(x) > width(x) - 16
        if (signBits(first) > width(type) - 16) {
            return fired("halfExtended", first);
        }
        return NONE;
    }

    private boolean hasNoSign(int x) {
        return ones(x) >>> width(type(x)) - 1 == 0;
    }
}
