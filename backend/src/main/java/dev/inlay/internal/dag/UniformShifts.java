package dev.inlay.internal.dag;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;

/**
 * Shifts all lanes by one count, in the form that the target has.
 *
 * <pre>
 * shl_all x, n   or else   shl x, (splat n)
 * </pre>
 */
public final class UniformShifts {
    private UniformShifts() {}

    /** Whether an operation is a shift of which the target has the form that takes a scalar count. */
    public static boolean takeScalar(NativeOps natives, Op op, ValueType type) {
        return (op == Op.SHL || op == Op.LSHR || op == Op.ASHR)
                && type.isVector()
                && natives.covers(withScalar(op), type, type);
    }

    /** Shifts a vector or a scalar by an {@code i32} count that is less than the width of a lane. */
    public static int build(DagBuilder build, NativeOps natives, Op op, int value, int count) {
        ValueType type = build.dag.type(value);
        if (takeScalar(natives, op, type)) {
            return build.binary(withScalar(op), value, count);
        }
        int lane = build.resize(count, type.scalar(), false);
        return build.binary(op, value, type.isVector() ? build.convert(Op.SPLAT, type, lane) : lane);
    }

    private static Op withScalar(Op op) {
        return op == Op.SHL ? Op.SHL_ALL : op == Op.LSHR ? Op.LSHR_ALL : Op.ASHR_ALL;
    }
}
