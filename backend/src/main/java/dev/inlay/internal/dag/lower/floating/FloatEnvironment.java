package dev.inlay.internal.dag.lower.floating;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;

/**
 * The rounding mode and the exception flags, for strict operations that are done in integer arithmetic. It reaches both
 * through {@code float} operations of its own, so a target need not describe them.
 */
final class FloatEnvironment {
    /** An exception, with two floats whose product raises it. */
    enum Signal {
        INVALID(Float.POSITIVE_INFINITY, 0),
        OVERFLOW(Float.MAX_VALUE, Float.MAX_VALUE),
        UNDERFLOW(Float.MIN_NORMAL, Float.MIN_NORMAL),
        INEXACT(Math.nextUp(1f), Math.nextUp(1f));

        private final int chosen;
        private final int factor;

        Signal(float chosen, float factor) {
            this.chosen = Float.floatToRawIntBits(chosen);
            this.factor = Float.floatToRawIntBits(factor);
        }
    }

    /** From here on, a {@code float} has no room for the last two bits of an integer. */
    private static final int TWO_BITS_TOO_LONG = 1 << 25;

    private final LoweringContext context;
    private final DagBuilder build;

    FloatEnvironment(LoweringContext context) {
        this.context = context;
        this.build = context.build;
    }

    /** Whether the current instruction is strict, on a target that has modes and flags. */
    boolean isObserved() {
        return context.isStrict() && context.parts.isHeldFloat(Type.FLOAT);
    }

    /** Raises an exception if a condition is 1. */
    void raise(Signal signal, int condition) {
        int chosen = context.cast(build.withConstant(Op.MUL, condition, signal.chosen), ValueType.F32);
        context.pin(build.binary(Op.FMUL, chosen, build.floatConstant(ValueType.F32, signal.factor)));
    }

    /**
     * Whether a magnitude goes up when digits are dropped from it. The arguments and the result are 0 or 1. Where the
     * environment is not observed, it rounds to nearest; otherwise it also raises the inexact exception.
     *
     * @param odd the last digit that is kept
     * @param half the first digit that is dropped
     * @param sticky whether any later digit is 1
     */
    int roundsUp(int negative, int odd, int half, int sticky) {
        if (!isObserved()) {
            return build.binary(Op.AND, half, build.binary(Op.OR, sticky, odd));
        }
        // The processor rounds a number with the same sign and the same last digits.
        int digits = build.binary(Op.OR, build.withConstant(Op.SHL, odd, 2), build.withConstant(Op.SHL, half, 1));
        int magnitude = build.withConstant(Op.OR, build.binary(Op.OR, digits, sticky), TWO_BITS_TOO_LONG);
        int model =
                build.select(negative, build.binary(Op.SUB, build.constant(ValueType.I32, 0), magnitude), magnitude);
        int rounded = context.cast(context.pin(build.convert(Op.SITOFP, ValueType.F32, model)), ValueType.I32);
        return build.withConstant(Op.AND, build.binary(Op.XOR, rounded, odd), 1);
    }
}
