package dev.inlay.internal.dag.lower.floating;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.Platform.LongDouble;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.dag.lower.integer.BitOperations;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Type;
import java.math.BigInteger;

/** Arithmetic on scalar floats of any format. */
public final class Floats {
    public final FloatConversions conversions;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Parts parts;
    private final FloatBits floatBits;

    public Floats(
            LoweringContext context, Integers integers, BitOperations bitOperations, Bitcasts bitcasts, Memory memory) {
        this.context = context;
        this.build = context.build;
        this.parts = context.parts;
        this.floatBits = new FloatBits(context, integers);
        SoftConversions soft = new SoftConversions(context, integers, bitOperations, floatBits);
        this.conversions = new FloatConversions(context, this, integers, bitcasts, soft, memory);
    }

    public int unary(Op op, Type type, int value) {
        if (parts.isHeldFloat(type)) {
            return build.unary(op, value);
        } else if (isInstruction(op, type)) {
            return new TargetIntrinsics(context).onHalves(op, value);
        } else if ((op == Op.FNEG || op == Op.FABS) && context.stacked.holds(type)) {
            return context.stacked.compute(op == Op.FNEG ? StackOperation.NEG : StackOperation.ABS, value, NONE);
        }
        return switch (op) {
            case FNEG -> floatBits.negate(format(type), value);
            case FABS -> floatBits.magnitude(format(type), value);
            default -> {
                if (isShort(type)) {
                    yield conversions.resize(unary(op, Type.FLOAT, promote(type, value)), Type.FLOAT, type);
                }
                yield op == Op.FSQRT && type == Type.FP80
                        ? context.stacked.compute(StackOperation.SQRT, value, NONE)
                        : callMath(mathName(op), type, value);
            }
        };
    }

    public int binary(Op op, Type type, int left, int right) {
        if (parts.isHeldFloat(type)) {
            return build.binary(op, left, right);
        } else if (isInstruction(op, type)) {
            return new TargetIntrinsics(context).onHalves(op, left, right);
        }
        return switch (op) {
            case FCOPYSIGN -> floatBits.copySign(format(type), left, right);
            case FMINIMUM, FMAXIMUM -> floatBits.extreme(op == Op.FMINIMUM, format(type), left, right);
            case FMINNUM, FMAXNUM -> extremeNumber(op == Op.FMINNUM ? Op.FMINIMUM : Op.FMAXIMUM, type, left, right);
            case FADD -> arithmetic(op, StackOperation.ADD, "__add", type, left, right);
            case FSUB -> arithmetic(op, StackOperation.SUB, "__sub", type, left, right);
            case FMUL -> arithmetic(op, StackOperation.MUL, "__mul", type, left, right);
            case FDIV -> arithmetic(op, StackOperation.DIV, "__div", type, left, right);
            default -> callMath(mathName(op), type, left, right);
        };
    }

    /** Gives 0 or 1. */
    public int compare(Op op, Type type, int left, int right) {
        if (isInstruction(Op.FADD, type)) {
            return compare(op, Type.FLOAT, promote(type, left), promote(type, right));
        } else if (context.stacked.holds(type) && !context.isStrict()) {
            return context.stacked.compare(op, left, right);
        }
        return parts.isHeldFloat(type)
                ? build.binary(op, left, right)
                : floatBits.compare(op, format(type), left, right);
    }

    /** Whether the type is {@code half}, and the target has this operation on it. */
    boolean isInstruction(Op op, Type type) {
        return type == Type.HALF && !context.isStrict() && new TargetIntrinsics(context).hasOnHalves(op, ValueType.I32);
    }

    /** Applies {@code FMINIMUM} or {@code FMAXIMUM}, except that a number wins over a NaN. */
    int extremeNumber(Op op, Type type, int left, int right) {
        int first = context.select(compare(Op.FUNO, type, left, left), right, left);
        return binary(op, type, first, context.select(compare(Op.FUNO, type, right, right), first, right));
    }

    /** A normal power of two; infinity if the format has nothing so large. */
    int powerOfTwo(Type type, int exponent) {
        BigInteger bits = format(type).power(format(type).bias() + exponent);
        return context.constants.floating(
                type, bits.longValue(), bits.shiftRight(Long.SIZE).longValue());
    }

    /** Calls a function of the math library whose parameters and result have one type. */
    int callMath(String name, Type type, int... arguments) {
        Type working = isShort(type) ? Type.FLOAT : type;
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = conversions.resize(arguments[index], type, working);
        }
        return conversions.resize(context.call(mathName(name, working), working, working, arguments), working, type);
    }

    /** The name of a math function for a type. 128 bits have their own suffix unless they are {@code long double}. */
    String mathName(String name, Type type) {
        if (type == Type.FP80 && !context.stacked.holds(type)) {
            throw context.error("target " + context.machine.name() + " has no arithmetic on " + type);
        }
        return switch (format(type)) {
            case SINGLE -> name.concat("f");
            case DOUBLE -> name;
            default ->
                name.concat(
                        type == Type.FP128 && context.machine.platform().longDouble() != LongDouble.QUAD
                                ? "f128"
                                : "l");
        };
    }

    /** Whether a type has 16 bits. Such a float computes as a {@code float}, which is wide enough to round twice. */
    static boolean isShort(Type type) {
        return type.bits() == Short.SIZE;
    }

    private int arithmetic(Op op, StackOperation onStack, String routine, Type type, int left, int right) {
        if (isShort(type)) {
            return conversions.resize(
                    binary(op, Type.FLOAT, promote(type, left), promote(type, right)), Type.FLOAT, type);
        }
        if (type == Type.FP80) {
            return context.stacked.compute(onStack, left, right);
        }
        return context.call(routine.concat(format(type).mode).concat("3"), type, type, left, right);
    }

    private int promote(Type type, int value) {
        return conversions.resize(value, type, Type.FLOAT);
    }

    private FloatFormat format(Type type) {
        return FloatFormat.of(context, type);
    }

    private static String mathName(Op op) {
        return op == Op.FREM ? "fmod" : op.toString().substring("f".length());
    }
}
