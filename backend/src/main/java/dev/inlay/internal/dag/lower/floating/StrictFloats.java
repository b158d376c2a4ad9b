package dev.inlay.internal.dag.lower.floating;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.floating.FloatEnvironment.Signal;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Ops;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;

/**
 * The strict forms of the operations whose usual code assumes rounding to nearest, or raises other exceptions than
 * IEEE 754 asks for. Arithmetic needs none, and conversions look at the {@link FloatEnvironment} themselves.
 */
public final class StrictFloats {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Floats floats;
    private final Bitcasts bitcasts;
    private final FloatBits floatBits;
    private final FloatEnvironment environment;

    public StrictFloats(LoweringContext context, Floats floats, Integers integers, Bitcasts bitcasts) {
        this.context = context;
        this.build = context.build;
        this.floats = floats;
        this.bitcasts = bitcasts;
        this.floatBits = new FloatBits(context, integers);
        this.environment = new FloatEnvironment(context);
    }

    /** The result of a strict operation on scalars, or {@link Dag#NONE} if the usual code is exact. */
    public int lower(Application operation) {
        if (!environment.isObserved()) {
            return Dag.NONE;
        } else if (operation.opcode() == Opcode.FCMP) {
            return compare(operation);
        } else if (!operation.opcode().isCall()) {
            return Dag.NONE;
        }
        Intrinsic intrinsic = operation.intrinsic();
        Type type = operation.type(0);
        return switch (intrinsic) {
            case FLOOR, CEIL, TRUNC, RINT, NEARBYINT, ROUND, ROUNDEVEN ->
                floats.callMath(intrinsic.stem(), type, operation.get(0));
            case MINNUM, MAXNUM ->
                floats.callMath(
                        intrinsic == Intrinsic.MINNUM ? "fmin" : "fmax", type, operation.get(0), operation.get(1));
            case MINIMUM, MAXIMUM -> extreme(intrinsic == Intrinsic.MINIMUM, operation);
            default -> Dag.NONE;
        };
    }

    /** Targets differ in which of their comparisons signal, so only the test for NaN, which none does, sees one. */
    private int compare(Application comparison) {
        Predicate predicate = context.body().predicate(comparison.instruction());
        if (predicate == Predicate.F_FALSE || predicate == Predicate.F_TRUE) {
            return Dag.NONE;
        }
        Op op = Ops.of(predicate);
        Type type = comparison.type(0);
        int left = comparison.get(0);
        int right = comparison.get(1);
        int unordered = floats.compare(Op.FUNO, type, left, right);
        if (comparison.has(Flags.SIGNALING)) {
            environment.raise(Signal.INVALID, unordered);
        } else if (!context.parts.isHeldFloat(type)) {
            signalSignalingNaNs(comparison);
        }
        if (!context.parts.isHeldFloat(type) || op == Op.FUNO) {
            return floats.compare(op, type, left, right);
        }
        int zero = context.constants.floating(type, 0, 0);
        int ordered = build.binary(op, build.select(unordered, zero, left), build.select(unordered, zero, right));
        long ofNaNs = Semantics.evaluate(op, ValueType.I32, ValueType.F64, -1, -1, 0);
        return build.select(unordered, build.constant(ValueType.I32, ofNaNs), ordered);
    }

    private int extreme(boolean least, Application call) {
        FloatFormat format = FloatFormat.of(context, call.type(0));
        signalSignalingNaNs(call);
        int result = floatBits.extreme(least, format, bits(call, 0), bits(call, 1));
        return bitcasts.fromInteger(call.type(0), floatBits.quieted(format, result));
    }

    private void signalSignalingNaNs(Application operation) {
        FloatFormat format = FloatFormat.of(context, operation.type(0));
        int left = floatBits.isSignaling(format, bits(operation, 0));
        environment.raise(Signal.INVALID, build.binary(Op.OR, left, floatBits.isSignaling(format, bits(operation, 1))));
    }

    private int bits(Application operation, int index) {
        return bitcasts.toInteger(operation.type(index), operation.get(index));
    }
}
