package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;

/** Rules for floats, whose rounding the notation of rewrites cannot speak of. */
final class FloatRules extends Rules {
    FloatRules(DagBuilder build) {
        super(build);
    }

    /** Doubling is a sum, and dividing by a power of two is a product. Both are exact. */
    int scale(Op op, int a, int b) {
        if (dag.op(b) != Op.FCONST) {
            return NONE;
        }
        boolean single = dag.type(b) == ValueType.F32;
        double scale = single ? Float.intBitsToFloat((int) dag.payload(b)) : Double.longBitsToDouble(dag.payload(b));
        if (op == Op.FMUL) {
            return scale == 2 ? build.binary(Op.FADD, a, a) : NONE;
        }
        int exponent = Math.getExponent(scale);
        if (Math.abs(exponent) >= Float.MAX_EXPONENT || Math.abs(scale) != Math.scalb(1.0, exponent)) {
            return NONE;
        }
        long inverse = single ? Float.floatToIntBits((float) (1 / scale)) : Double.doubleToLongBits(1 / scale);
        return build.binary(Op.FMUL, a, build.floatConstant(dag.type(b), inverse));
    }
}
