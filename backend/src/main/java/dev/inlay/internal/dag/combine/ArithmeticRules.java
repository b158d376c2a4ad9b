package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;

/** Rules for sums and products. */
final class ArithmeticRules extends Rules {
    ArithmeticRules(DagBuilder build) {
        super(build);
    }

    int add(int a, int b) {
        if (isConstant(b) && hasConstant(a, Op.ADD)) {
            return build.withConstant(Op.ADD, left(a), value(right(a)) + value(b));
        }
        if (isConstant(b) && dag.op(a) == Op.SUB && isConstant(left(a)) && !isNegation(a)) {
            return build.binary(Op.SUB, build.constant(dag.type(a), value(left(a)) + value(b)), right(a));
        }
        if (isNegation(b)) {
            return build.binary(Op.SUB, a, right(b));
        }
        return isNegation(a) && !isConstant(b) ? build.binary(Op.SUB, b, right(a)) : NONE;
    }

    int subtract(int a, int b) {
        if (isConstant(b)) {
            return build.withConstant(Op.ADD, a, -value(b));
        }
        if (isNegation(b)) {
            return build.binary(Op.ADD, a, right(b));
        }
        if (dag.op(a) == Op.ADD && (left(a) == b || right(a) == b)) {
            return left(a) == b ? right(a) : left(a);
        }
        return NONE;
    }

    int multiply(int a, int b) {
        if (!isConstant(b)) {
            return NONE;
        }
        long factor = Semantics.unsigned(value(b), dag.type(b));
        if (Long.bitCount(factor) == 1) {
            return build.withConstant(Op.SHL, a, Long.numberOfTrailingZeros(factor));
        }
        if (Long.bitCount(-value(b)) == 1) {
            return negate(build.withConstant(Op.SHL, a, Long.numberOfTrailingZeros(factor)));
        }
        return hasConstant(a, Op.MUL) ? build.withConstant(Op.MUL, left(a), value(right(a)) * factor) : NONE;
    }

    /** Doubling is a sum, and dividing by a power of two is a product. Both are exact. */
    int scaleFloat(Op op, int a, int b) {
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
