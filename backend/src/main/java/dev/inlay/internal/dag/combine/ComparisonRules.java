package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;

/** Rules for scalar comparisons. */
final class ComparisonRules extends Rules {
    ComparisonRules(DagBuilder build) {
        super(build);
    }

    int compare(Op op, int a, int b) {
        if (!dag.type(a).isInteger()) {
            return NONE;
        }
        if (isConstant(a)) {
            return isConstant(b) ? NONE : build.binary(op.swapped(), b, a);
        }
        if (!isConstant(b)) {
            return isExtension(a) && dag.op(a) == dag.op(b) ? build.binary(narrowed(op, a), left(a), left(b)) : NONE;
        }
        long c = value(b);
        if (isExtension(a) && c == (dag.op(a) == Op.SEXT ? (int) c : c & 0xFFFFFFFFL)) {
            return build.withConstant(narrowed(op, a), left(a), c);
        }
        return op == Op.EQ || op == Op.NE ? equality(op, a, c) : order(op, a, c);
    }

    private boolean isExtension(int node) {
        return dag.op(node) == Op.SEXT || dag.op(node) == Op.ZEXT;
    }

    /** The comparison that orders values as {@code op} orders their extensions. */
    private Op narrowed(Op op, int extension) {
        if (dag.op(extension) == Op.SEXT) {
            return op;
        }
        return switch (op) {
            case SLT -> Op.ULT;
            case SLE -> Op.ULE;
            case SGT -> Op.UGT;
            case SGE -> Op.UGE;
            default -> op;
        };
    }

    private int equality(Op op, int a, long c) {
        if ((Semantics.unsigned(c, dag.type(a)) & ~ones(a)) != 0 || ones(a) == 0) {
            return truth(op == Op.EQ == (c == 0));
        }
        if (c != 0 && Long.bitCount(ones(a)) == 1) {
            return build.withConstant(op.negated(), a, 0);
        }
        if (c == 0 && dag.op(a) == Op.XOR && dag.useCount(a) <= 1) {
            return build.binary(op, left(a), right(a));
        }
        if (c == 0 && dag.op(a).hasNegation()) {
            return op == Op.NE ? a : build.binary(dag.op(a).negated(), left(a), right(a));
        }
        return c == 0 && op == Op.NE && isBoolean(a) && dag.type(a) == ValueType.I32 ? a : NONE;
    }

    private int order(Op op, int a, long c) {
        ValueType type = dag.type(a);
        boolean signed = op == Op.SLT || op == Op.SLE || op == Op.SGT || op == Op.SGE;
        long least = !signed || isNonNegative(a) ? 0 : -1L << type.bits() - dag.signBits(a);
        long greatest = least == 0 ? Semantics.wrap(ones(a), type) : ~least;
        long atLeast = Semantics.evaluate(op, ValueType.I32, type, least, c, 0);
        if (atLeast == Semantics.evaluate(op, ValueType.I32, type, greatest, c, 0)) {
            return truth(atLeast != 0);
        }
        Op againstZero = switch (op) {
            case ULT -> c == 1 ? Op.EQ : op;
            case UGE -> c == 1 ? Op.NE : op;
            case ULE -> c == 0 ? Op.EQ : op;
            case UGT -> c == 0 ? Op.NE : op;
            case SLT -> c == 1 ? Op.SLE : op;
            case SGE -> c == 1 ? Op.SGT : op;
            case SLE -> c == -1 ? Op.SLT : op;
            default -> c == -1 ? Op.SGE : op;
        };
        return againstZero == op ? NONE : build.withConstant(againstZero, a, 0);
    }

    private int truth(boolean holds) {
        return build.constant(ValueType.I32, holds ? 1 : 0);
    }
}
