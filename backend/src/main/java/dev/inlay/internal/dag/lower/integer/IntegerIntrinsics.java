package dev.inlay.internal.dag.lower.integer;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Ops;
import dev.inlay.internal.ir.Intrinsic;
import java.util.Objects;

/** The intrinsics on scalar integers. */
public final class IntegerIntrinsics {
    private final LoweringContext context;
    private final Integers integers;
    private final BitOperations bitOperations;
    private final Overflows overflows;

    public IntegerIntrinsics(LoweringContext context, Integers integers, BitOperations bitOperations) {
        this.context = context;
        this.integers = integers;
        this.bitOperations = bitOperations;
        this.overflows = new Overflows(context, integers);
    }

    /** The result of a call of one of the intrinsics from {@code ABS} to {@code UDIV_FIX_SAT}. */
    public int lower(Application call) {
        Intrinsic intrinsic = call.intrinsic();
        int bits = call.bits(0);
        int first = call.get(0);
        int second = call.count() > 1 ? call.get(1) : NONE;
        return switch (intrinsic) {
            case ABS -> integers.abs(bits, first);
            case SMAX, SMIN, UMAX, UMIN ->
                integers.binary(Objects.requireNonNull(Ops.of(intrinsic)), bits, first, second);
            case SCMP -> threeWay(call, Op.SGT);
            case UCMP -> threeWay(call, Op.UGT);
            case CTPOP -> count(bits, bitOperations.countOnes(bits, first));
            case CTLZ -> count(bits, bitOperations.leadingZeros(bits, first, call.immediate(1) != 0));
            case CTTZ -> count(bits, bitOperations.trailingZeros(bits, first, call.immediate(1) != 0));
            case BSWAP -> bitOperations.reverse(Op.BSWAP, bits, first);
            case BITREVERSE -> bitOperations.reverse(Op.BITREVERSE, bits, first);
            case FSHL, FSHR -> bitOperations.funnel(intrinsic == Intrinsic.FSHL, bits, first, second, call.get(2));
            case SADD_WITH_OVERFLOW -> overflows.checked(Op.ADD, true, bits, first, second);
            case UADD_WITH_OVERFLOW -> overflows.checked(Op.ADD, false, bits, first, second);
            case SSUB_WITH_OVERFLOW -> overflows.checked(Op.SUB, true, bits, first, second);
            case USUB_WITH_OVERFLOW -> overflows.checked(Op.SUB, false, bits, first, second);
            case SMUL_WITH_OVERFLOW -> overflows.checked(Op.MUL, true, bits, first, second);
            case UMUL_WITH_OVERFLOW -> overflows.checked(Op.MUL, false, bits, first, second);
            case SADD_SAT -> overflows.saturated(Op.ADD, true, bits, first, second);
            case UADD_SAT -> overflows.saturated(Op.ADD, false, bits, first, second);
            case SSUB_SAT -> overflows.saturated(Op.SUB, true, bits, first, second);
            case USUB_SAT -> overflows.saturated(Op.SUB, false, bits, first, second);
            case SSHL_SAT -> overflows.saturated(Op.SHL, true, bits, first, second);
            case USHL_SAT -> overflows.saturated(Op.SHL, false, bits, first, second);
            case SMUL_FIX, SMUL_FIX_SAT -> fixedPoint(call, Op.MUL, true, intrinsic == Intrinsic.SMUL_FIX_SAT);
            case UMUL_FIX, UMUL_FIX_SAT -> fixedPoint(call, Op.MUL, false, intrinsic == Intrinsic.UMUL_FIX_SAT);
            case SDIV_FIX, SDIV_FIX_SAT -> fixedPoint(call, Op.SDIV, true, intrinsic == Intrinsic.SDIV_FIX_SAT);
            case UDIV_FIX, UDIV_FIX_SAT -> fixedPoint(call, Op.UDIV, false, intrinsic == Intrinsic.UDIV_FIX_SAT);
            default -> throw new IllegalArgumentException(intrinsic.name());
        };
    }

    private int count(int bits, int asWord) {
        return integers.resize(asWord, Integer.SIZE, bits, false);
    }

    private int threeWay(Application call, Op greater) {
        int above = integers.compare(greater, call.bits(0), call.get(0), call.get(1));
        int below = integers.compare(greater.swapped(), call.bits(0), call.get(0), call.get(1));
        return integers.resize(context.build.binary(Op.SUB, above, below), Integer.SIZE, call.resultBits(), true);
    }

    private int fixedPoint(Application call, Op op, boolean signed, boolean saturating) {
        long scale = call.immediate(2);
        if (scale < 0 || scale > call.bits(0)) {
            throw context.error("a scale of " + scale + " does not fit " + call.type(0));
        }
        return overflows.fixedPoint(op, signed, saturating, call.bits(0), call.get(0), call.get(1), (int) scale);
    }
}
