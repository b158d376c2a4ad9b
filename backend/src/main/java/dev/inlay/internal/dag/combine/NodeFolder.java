package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;

/**
 * Folds constants and identities. It never brings in a new operation, so the legaliser can build with it and not
 * get back what it has just expanded.
 */
public final class NodeFolder extends Rules implements DagBuilder.Simplifier {
    /** How many inserts an extract looks through. */
    private static final int INSERT_BUDGET = 16;

    private final DagIdentities identities;

    public NodeFolder(DagBuilder build) {
        super(build);
        identities = new DagIdentities(build);
    }

    @Override
    public int simplify(Op op, ValueType type, int first, int second, int third) {
        if (op == Op.SELECT) {
            return select(first, second, third);
        }
        if (first == NONE) {
            return NONE;
        }
        if (isLiteral(first) && (second == NONE || isLiteral(second)) && third == NONE) {
            return evaluate(op, type, first, second);
        }
        if (op.isCommutative() && isConstant(first) && !isConstant(second)) {
            return build.apply(op, type, /* first= */ second, /* second= */ first, third);
        }
        return switch (op) {
            case BITCAST -> bitcast(type, first);
            case EXTRACT -> extract(type, first, second);

            case FNEG -> dag.op(first) == Op.FNEG ? left(first) : NONE;
            default -> identities.rewrite(op, type, first, second, third);
        };
    }

    private boolean isLiteral(int node) {
        return dag.isConstant(node) || dag.op(node) == Op.FCONST;
    }

    private int evaluate(Op op, ValueType type, int first, int second) {
        ValueType source = dag.type(first);
        long a = dag.payload(first);
        long b = second == NONE ? 0 : dag.payload(second);
        if (!Semantics.describes(op)
                || !Semantics.isDefined(op, type, source, a, b)
                || type.isFloat() && !isExact(op, a)) {
            return NONE;
        }
        long result = Semantics.evaluate(op, type, source, a, b, 0);
        return type.isFloat() ? build.floatConstant(type, result) : build.constant(type, result);
    }

    /** What rounds is left to run time, when the program may have changed the mode. */
    private static boolean isExact(Op op, long operand) {
        return switch (op) {
            case BITCAST, FNEG, FABS, FCOPYSIGN, FPEXT -> true;
            case SITOFP, UITOFP -> operand == (char) operand;
            default -> false;
        };
    }

    private int select(int condition, int ifTrue, int ifFalse) {

        if (dag.op(condition) == Op.NE && dag.isConstant(left(condition)) && dag.isConstant(right(condition))) {
            return value(left(condition)) != value(right(condition)) ? ifTrue : ifFalse;
        }
        return identities.rewrite(Op.SELECT, dag.type(ifTrue), condition, ifTrue, ifFalse);
    }

    private int bitcast(ValueType type, int value) {
        if (dag.type(value) == type) {
            return value;
        }
        if (dag.op(value) == Op.UNDEF) {
            return build.undefined(type);
        }
        if (!type.isFloat() && (is(value, 0) || is(value, -1))) {
            return build.constant(type, value(value));
        }
        return dag.op(value) == Op.BITCAST ? build.convert(Op.BITCAST, type, left(value)) : NONE;
    }

    private int extract(ValueType type, int vector, int lane) {
        int source = vector;
        for (int step = 0;
                step < INSERT_BUDGET && dag.op(source) == Op.INSERT && dag.operand(source, 2) != lane;
                step++) {
            source = left(source);
        }
        boolean found = dag.op(source) == Op.SPLAT || dag.op(source) == Op.INSERT && dag.operand(source, 2) == lane;
        if (!found) {
            return NONE;
        }
        int scalar = dag.op(source) == Op.SPLAT ? left(source) : right(source);
        return type.isInteger() ? build.extendInPlace(scalar, width(vector), false) : scalar;
    }
}
