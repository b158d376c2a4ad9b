// Generated from identities.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;

final class DagIdentities extends DagRewriter {
    DagIdentities(DagBuilder owner) {
        super(owner);
    }

    int rewrite(Op op, ValueType type, int first, int second, int third) {
        return switch (op) {
            case MUL, SDIV, UDIV, MULHU, MULHS -> onMul(op, type, first, second);
            case ADD, SUB, OR, XOR, SHL, LSHR, ASHR, ROTL, ROTR, AND, SMIN, SMAX, UMIN, UMAX ->
                onAdd(op, type, first, second);
            case NE, SLT, SGT, ULT, UGT -> onNe(type, first, second);
            case TRUNC -> onTrunc(type, first);
            case SELECT -> onSelect(second, third);
            default -> NONE;
        };
    }

    private int onMul(Op op, ValueType type, int first, int second) {
        // op(x, 1) => x for op in mul sdiv udiv
        if ((op == Op.MUL || op == Op.SDIV || op == Op.UDIV) && is(second, 1)) {
            return fired("neutralOne", first);
        }
        // op(x, 0) => 0 for op in mul mulhu mulhs
        if ((op == Op.MUL || op == Op.MULHU || op == Op.MULHS) && is(second, 0)) {
            return fired("timesZero", constant(type, 0));
        }
        return NONE;
    }

    private int onAdd(Op op, ValueType type, int first, int second) {
        // op(x, 0) => x for op in add sub or xor shl lshr ashr rotl rotr
        if ((op == Op.ADD
                        || op == Op.SUB
                        || op == Op.OR
                        || op == Op.XOR
                        || op == Op.SHL
                        || op == Op.LSHR
                        || op == Op.ASHR
                        || op == Op.ROTL
                        || op == Op.ROTR)
                && is(second, 0)) {
            return fired("neutralZero", first);
        }
        // or(x, c) => c if (ones(x) & ~c) == 0
        if (op == Op.OR && isConstant(second) && (ones(first) & ~value(second)) == 0) {
            return fired("orCoversAll", constant(type, value(second)));
        }
        // and(x, c) => x if (ones(x) & ~c) == 0
        if (op == Op.AND && isConstant(second) && (ones(first) & ~value(second)) == 0) {
            return fired("maskKeepsAll", first);
        }
        // and(x, c) => 0 if (ones(x) & c) == 0
        if (op == Op.AND && isConstant(second) && (ones(first) & value(second)) == 0) {
            return fired("maskKeepsNone", constant(type, 0));
        }
        // op(x, x) => x for op in and or smin smax umin umax
        if ((op == Op.AND || op == Op.OR || op == Op.SMIN || op == Op.SMAX || op == Op.UMIN || op == Op.UMAX)
                && second == first) {
            return fired("withItself", first);
        }
        // op(x, x) => 0 for op in sub xor
        if ((op == Op.SUB || op == Op.XOR) && second == first) {
            return fired("cancelsItself", constant(type, 0));
        }
        return NONE;
    }

    private int onNe(ValueType type, int first, int second) {
        // op(x, x) => 0 for op in ne slt sgt ult ugt
        if (second == first) {
            return fired("differsNot", constant(type, 0));
        }
        return NONE;
    }

    private int onTrunc(ValueType type, int first) {
        // trunc(op(x)) => x for op in extensions
        if ((op(first) == Op.SEXT || op(first) == Op.ZEXT) && type(left(first)) == type) {
            return fired("undoExtension", left(first));
        }
        return NONE;
    }

    private int onSelect(int second, int third) {
        // select(p, x, x) => x
        if (third == second) {
            return fired("sameChoices", second);
        }
        return NONE;
    }
}
