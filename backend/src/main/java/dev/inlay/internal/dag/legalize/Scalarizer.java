package dev.inlay.internal.dag.legalize;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;

/**
 * Does a vector operation one lane at a time. A narrow lane is worked on as an i32.
 *
 * <pre>
 * v = sdiv.v2i64 a, b   ->   v = insert v, 0, (sdiv a[0], b[0])
 *                            v = insert v, 1, (sdiv a[1], b[1])
 * </pre>
 */
final class Scalarizer {
    private final DagBuilder build;
    private final Dag dag;

    Scalarizer(DagBuilder build) {
        this.build = build;
        this.dag = build.dag;
    }

    int each(Op op, ValueType type, int a, int b, int c) {
        int result = build.undefined(type);
        for (int index = 0; index < type.lanes(); index++) {
            int lane = build.constant(ValueType.I32, index);
            int value = op == Op.SPLAT ? a : scalar(op, type, read(op, a, lane), read(op, b, lane), read(op, c, lane));
            result = build.apply(Op.INSERT, type, result, value, lane);
        }
        return result;
    }

    private int read(Op op, int vector, int lane) {
        if (vector == NONE) {
            return NONE;
        }
        ValueType type = dag.type(vector);
        int value = build.apply(Op.EXTRACT, type.scalar(), vector, lane, NONE);
        return readsSign(op) ? build.extendInPlace(value, type.laneBits(), true) : value;
    }

    private static boolean readsSign(Op op) {
        return switch (op) {
            case SDIV, SREM, ASHR, SMIN, SMAX, ABS, MULHS, SLT, SLE, SGT, SGE -> true;
            default -> false;
        };
    }

    private int scalar(Op op, ValueType type, int a, int b, int c) {
        if (op.isCompare()) {
            int truth = build.resize(build.binary(op, a, b), type.scalar(), false);
            return build.binary(Op.SUB, build.constant(type.scalar(), 0), truth);
        }
        int width = type.laneBits();
        int unused = type.scalar().bits() - width;
        if (unused == 0) {
            return build.apply(op, type.scalar(), a, b, c);
        }
        return switch (op) {
            case MULHS, MULHU -> build.withConstant(Op.LSHR, build.binary(Op.MUL, a, b), width);
            case CTLZ -> build.withConstant(Op.ADD, build.unary(op, a), -unused);
            case CTTZ -> build.unary(op, build.withConstant(Op.OR, a, 1L << width));
            case BSWAP, BITREVERSE -> build.withConstant(Op.LSHR, build.unary(op, a), unused);
            default -> build.apply(op, type.scalar(), a, b, c);
        };
    }
}
