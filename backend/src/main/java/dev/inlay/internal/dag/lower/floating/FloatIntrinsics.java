package dev.inlay.internal.dag.lower.floating;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Ops;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;
import java.util.Objects;

/** The intrinsics on scalar floats. */
public final class FloatIntrinsics {
    private final LoweringContext context;
    private final Packs packs;
    private final Floats floats;
    private final FloatConversions conversions;
    private final FloatBits floatBits;
    private final Integers integers;
    private final Bitcasts bitcasts;
    private final Memory memory;

    public FloatIntrinsics(
            LoweringContext context, Floats floats, Integers integers, Bitcasts bitcasts, Memory memory) {
        this.context = context;
        this.packs = context.packs;
        this.floats = floats;
        this.conversions = floats.conversions;
        this.floatBits = new FloatBits(context, integers);
        this.integers = integers;
        this.bitcasts = bitcasts;
        this.memory = memory;
    }

    /** The result of a call of one of the intrinsics from {@code SQRT} to {@code CONVERT_FROM_FP16}. */
    public int lower(Application call) {
        Intrinsic intrinsic = call.intrinsic();
        Type type = call.type(0);
        int first = call.get(0);
        int second = call.count() > 1 ? call.get(1) : NONE;
        return switch (intrinsic) {
            case SIN, COS, TAN, ASIN, ACOS, ATAN, SINH, COSH, TANH, EXP, EXP2, EXP10, LOG, LOG2, LOG10 ->
                floats.callMath(intrinsic.stem(), type, first);
            case POW, ATAN2 -> floats.callMath(intrinsic.stem(), type, first, second);
            case SINCOS -> packs.join(floats.callMath("sin", type, first), floats.callMath("cos", type, first));
            case ARITHMETIC_FENCE -> first;
            case CANONICALIZE ->
                bitcasts.fromInteger(
                        type, floatBits.quieted(FloatFormat.of(context, type), bitcasts.toInteger(type, first)));
            case MINIMUMNUM -> floats.extremeNumber(Op.FMINIMUM, type, first, second);
            case MAXIMUMNUM -> floats.extremeNumber(Op.FMAXIMUM, type, first, second);
            case FMA -> fused(type, first, second, call.get(2));
            case FMULADD -> multiplyAdd(type, first, second, call.get(2));
            case POWI, LDEXP -> withExponent(call);
            case FREXP, MODF -> split(call);
            case LROUND, LLROUND -> roundToInteger("lround", call);
            case LRINT, LLRINT -> roundToInteger("lrint", call);
            case FPTOSI_SAT, FPTOUI_SAT ->
                conversions.toIntegerSaturating(first, type, call.resultBits(), intrinsic == Intrinsic.FPTOSI_SAT);
            case IS_FPCLASS ->
                floatBits.isInClasses(
                        FloatFormat.of(context, type), bitcasts.toInteger(type, first), (int) call.immediate(1));
            case CONVERT_TO_FP16 -> conversions.resize(first, type, Type.HALF);
            case CONVERT_FROM_FP16 -> conversions.resize(first, Type.HALF, call.result());
            default -> {
                Op op = Objects.requireNonNull(Ops.of(intrinsic));
                yield second == NONE ? floats.unary(op, type, first) : floats.binary(op, type, first, second);
            }
        };
    }

    private int fused(Type type, int left, int right, int addend) {
        if (context.parts.isHeldFloat(type)) {
            return context.build.apply(Op.FMA, context.dag.type(left), left, right, addend);
        } else if (floats.isInstruction(Op.FMA, type)) {
            return new TargetIntrinsics(context).onHalves(Op.FMA, left, right, addend);
        }
        if (!Floats.isShort(type)) {
            return floats.callMath("fma", type, left, right, addend);
        }
        // The product of two short floats is exact in a double.
        int product = floats.binary(Op.FMUL, Type.DOUBLE, toDouble(type, left), toDouble(type, right));
        return conversions.resize(stickySum(product, toDouble(type, addend)), Type.DOUBLE, type);
    }

    /**
     * A sum of doubles with few digits, which can be rounded again. A term that is too small to change the other still
     * moves it by one place, and so off any tie.
     */
    private int stickySum(int left, int right) {
        FloatFormat format = FloatFormat.DOUBLE;
        int sum = bitcasts.toInteger(Type.DOUBLE, floats.binary(Op.FADD, Type.DOUBLE, left, right));
        int first = bitcasts.toInteger(Type.DOUBLE, left);
        int second = bitcasts.toInteger(Type.DOUBLE, right);
        int lost = context.build.binary(Op.OR, absorbs(sum, first, second), absorbs(sum, second, first));
        int finite = integers.compare(
                Op.ULT, Long.SIZE, floatBits.magnitude(format, sum), floatBits.power(format, format.topExponent()));
        int signsDiffer = integers.isNegative(Long.SIZE, integers.binary(Op.XOR, Long.SIZE, first, second));
        int step = integers.negateIf(signsDiffer, Long.SIZE, integers.constant(Long.SIZE, 1));
        int moved = integers.binary(Op.ADD, Long.SIZE, sum, step);
        return bitcasts.fromInteger(
                Type.DOUBLE, context.select(context.build.binary(Op.AND, lost, finite), moved, sum));
    }

    private int absorbs(int sum, int large, int small) {
        int nonzero = integers.withConstant(Op.NE, Long.SIZE, floatBits.magnitude(FloatFormat.DOUBLE, small), 0);
        return context.build.binary(Op.AND, integers.compare(Op.EQ, Long.SIZE, sum, large), nonzero);
    }

    private int toDouble(Type type, int value) {
        return conversions.resize(value, type, Type.DOUBLE);
    }

    private int multiplyAdd(Type type, int left, int right, int addend) {
        boolean hasFused = context.parts.isHeldFloat(type)
                ? context.covers(Op.FMA, context.dag.type(left))
                : floats.isInstruction(Op.FMA, type);
        if (hasFused && context.mayFuse()) {
            return fused(type, left, right, addend);
        }
        return floats.binary(Op.FADD, type, floats.binary(Op.FMUL, type, left, right), addend);
    }

    /** The type in which a library routine works on a float. A double holds any short one times any factor in range. */
    private static Type working(Type type) {
        return Floats.isShort(type) ? Type.DOUBLE : type;
    }

    private int withExponent(Application call) {
        Type type = call.type(0);
        Type working = working(type);
        int bits = call.bits(1);
        int exponent = call.get(1);
        if (bits > Integer.SIZE) {
            exponent = integers.withConstant(Op.SMIN, bits, exponent, Integer.MAX_VALUE);
            exponent = integers.withConstant(Op.SMAX, bits, exponent, Integer.MIN_VALUE);
        }
        String name = call.intrinsic() == Intrinsic.LDEXP
                ? floats.mathName("ldexp", working)
                : "__powi".concat(FloatFormat.of(context, working).mode).concat("2");
        int[] arguments = {
            conversions.resize(call.get(0), type, working), integers.resize(exponent, bits, Integer.SIZE, true)
        };
        int result = context.linkage.callLibrary(name, working, new Type[] {working, Type.I32}, arguments);
        return conversions.resize(result, working, type);
    }

    /** {@code frexp} or {@code modf}, whose second result comes back through memory. */
    private int split(Application call) {
        Type type = call.type(0);
        Type working = working(type);
        Type second = call.result().field(1).scalar();
        Type stored = second.isInteger() ? Type.I32 : working;
        long size = context.layout().allocSize(stored);
        int slot = context.temporary(size);
        int result = context.linkage.callLibrary(
                floats.mathName(call.intrinsic().stem(), working), working, new Type[] {working, Type.PTR}, new int[] {
                    conversions.resize(call.get(0), type, working), slot
                });
        int other = memory.load(stored, slot, context.temporaryAccess(size));
        return packs.join(
                conversions.resize(result, working, type),
                second.isInteger()
                        ? integers.resize(other, Integer.SIZE, second.bits(), true)
                        : conversions.resize(other, working, type));
    }

    private int roundToInteger(String ofLong, Application call) {
        Type working = working(call.type(0));
        boolean fitsLong = call.resultBits() <= context.parts.word.bits();
        Type result = context.types().integer(fitsLong ? context.parts.word.bits() : Long.SIZE);
        String name = floats.mathName(fitsLong ? ofLong : "l".concat(ofLong), working);
        int rounded = context.call(name, result, working, conversions.resize(call.get(0), call.type(0), working));
        return integers.resize(rounded, result.bits(), call.resultBits(), true);
    }
}
