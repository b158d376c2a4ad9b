package dev.inlay.internal.dag;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;

/** Puts wide vectors together and takes them apart. Targets do both on lanes of 64 bits, so this casts as needed. */
public final class Halves {
    private final DagBuilder build;
    private final Dag dag;

    public Halves(DagBuilder build) {
        this.build = build;
        this.dag = build.dag;
    }

    /** The vector of a wide type that has these halves. */
    public int join(ValueType type, int low, int high) {
        int whole = whole(low, high);
        if (whole == NONE) {
            whole = build.verbatim(
                    Op.CONCAT, ValueType.V4I64, 0, cast(low, ValueType.V2I64), cast(high, ValueType.V2I64), NONE);
        }
        return cast(whole, type);
    }

    /** The wide vector from which two nodes were taken, in this order; or {@link Dag#NONE}. */
    public int whole(int low, int high) {
        int first = uncast(low);
        int second = uncast(high);
        boolean taken = dag.op(first) == Op.LOW_HALF
                && dag.op(second) == Op.HIGH_HALF
                && uncast(dag.operand(first, 0)) == uncast(dag.operand(second, 0));
        return taken ? uncast(dag.operand(first, 0)) : NONE;
    }

    /** Half 0 or 1 of a wide vector, with the same lanes. */
    public int half(int wide, int half) {
        Op op = half == 0 ? Op.LOW_HALF : Op.HIGH_HALF;
        int taken = build.verbatim(op, ValueType.V2I64, 0, cast(wide, ValueType.V4I64), NONE, NONE);
        return cast(taken, dag.type(wide).narrow());
    }

    /** The same bits with other lanes. */
    public int cast(int vector, ValueType type) {
        int source = uncast(vector);
        return dag.type(source) == type ? source : build.verbatim(Op.BITCAST, type, 0, source, NONE, NONE);
    }

    /** The node that a vector is, before any cast from one vector to another. */
    public int uncast(int node) {
        int source = node;
        while (dag.op(source) == Op.BITCAST && dag.type(source).isVector()) {
            source = dag.operand(source, 0);
        }
        return source;
    }
}
