package dev.inlay.dsl.internal.ops;

import dev.inlay.dsl.ValueType;
import java.util.Arrays;

/**
 * The meaning of the pure operations on whole values. A value is an array of lanes, each held as {@link Semantics}
 * says; a scalar has one. Absent operands are ignored.
 */
public final class VectorSemantics {
    private VectorSemantics() {}

    /** Whether the operation has a defined result in every lane. */
    public static boolean isDefined(Op op, ValueType type, ValueType source, long[] a, long[] b) {
        for (int lane = 0; lane < Math.min(type.lanes(), source.lanes()); lane++) {
            boolean defined = op == Op.LOOKUP
                    ? b[lane] == Byte.MIN_VALUE
                            || (b[lane] >= 0 && b[lane] < source.narrow().lanes())
                    : Semantics.isDefined(onLanes(op), type.lane(), source.lane(), at(a, lane), at(b, lane));
            if (!defined) {
                return false;
            }
        }
        return true;
    }

    /** The result, which must be defined. */
    public static long[] evaluate(Op op, ValueType type, ValueType source, long[] a, long[] b, long[] c) {
        long[] result = new long[type.lanes()];
        if (type.isWide() && op.worksOnHalves()) {
            for (int half = 0; half < 2; half++) {
                long[] lanes =
                        evaluate(op, type.narrow(), source.narrow(), half(a, half), half(b, half), half(c, half));
                System.arraycopy(lanes, 0, result, half * lanes.length, lanes.length);
            }
            return result;
        }
        for (int lane = 0; lane < result.length; lane++) {
            result[lane] = Semantics.wrap(lane(op, type, source, a, b, c, lane), type);
        }
        return result;
    }

    /** One half of a wide vector. A scalar serves both. */
    private static long[] half(long[] operand, int half) {
        int lanes = operand.length / 2;
        return lanes == 0 ? operand : Arrays.copyOfRange(operand, half * lanes, (half + 1) * lanes);
    }

    private static long lane(Op op, ValueType type, ValueType source, long[] a, long[] b, long[] c, int lane) {
        int lanes = type.lanes();
        long lowHalf = -1L >>> -(type.laneBits() / 2);
        return switch (op) {
            case BITCAST -> bits(a, source, lane * type.laneBits(), type.laneBits());
            case SELECT -> a[0] != 0 ? b[lane] : c[lane];
            case SPLAT -> a[0];
            case EXTRACT -> Semantics.unsigned(a[(int) b[0]], source);
            case INSERT -> lane == c[0] ? b[0] : a[lane];
            case BLEND -> (a[lane] & b[lane]) | (~a[lane] & c[lane]);
            case SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT -> saturated(op, type.lane(), a[lane], b[lane]);
            case UMUL_HALVES -> (a[lane] & lowHalf) * (b[lane] & lowHalf);
            case UAVG -> {
                long left = Semantics.unsigned(a[lane], type);
                long right = Semantics.unsigned(b[lane], type);
                yield (left | right) - ((left ^ right) >>> 1);
            }
            case SMUL_PAIRS -> a[2 * lane] * b[2 * lane] + a[2 * lane + 1] * b[2 * lane + 1];
            case SUM_DIFFERENCES -> differences(a, b, lane * Long.BYTES);
            case ZEXT_LOW -> Semantics.unsigned(a[lane], source);
            case SEXT_LOW, LOW_HALF -> a[lane];
            case HIGH_HALF -> a[lanes + lane];
            case CONCAT -> joined(a, b, lane);
            case PERMUTE -> a[(int) (b[0] >> 2 * lane) & 3];
            case ZIP_LOW -> (lane % 2 == 0 ? a : b)[lane / 2];
            case ZIP_HIGH -> (lane % 2 == 0 ? a : b)[(lanes + lane) / 2];
            case UNZIP_EVEN -> joined(a, b, 2 * lane);
            case UNZIP_ODD -> joined(a, b, 2 * lane + 1);
            case PACK_SAT -> Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, joined(a, b, lane)));
            case PACK_USAT -> Math.max(0, Math.min(0xFF, joined(a, b, lane)));
            case PACK_SAT16 -> Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, joined(a, b, lane)));
            case LOOKUP -> b[lane] < 0 ? 0 : a[(int) b[lane]];
            case SLIDE -> joined(a, b, lane + (int) c[0]);
            case PICK -> (lane < 2 ? a : b)[(int) (c[0] >> 2 * lane) & 3];
            case SIGN_BITS -> signs(a);
            default -> {
                long value = lane < a.length
                        ? Semantics.evaluate(onLanes(op), type.lane(), source.lane(), a[lane], at(b, lane), at(c, lane))
                        : 0;
                yield op.isCompare() && type.isVector() ? -value : value;
            }
        };
    }

    /** What an operation does to each lane. */
    private static Op onLanes(Op op) {
        return switch (op) {
            case SHL_ALL -> Op.SHL;
            case LSHR_ALL -> Op.LSHR;
            case ASHR_ALL -> Op.ASHR;
            case FPEXT_LOW -> Op.FPEXT;
            case SITOFP_LOW -> Op.SITOFP;
            case FPTRUNC_LOW -> Op.FPTRUNC;
            case FPTOSI_LOW -> Op.FPTOSI;
            default -> op;
        };
    }

    /** A lane of an operand. A scalar is the same in all lanes. */
    private static long at(long[] operand, int lane) {
        return operand.length == 0 ? 0 : operand[Math.min(lane, operand.length - 1)];
    }

    private static long joined(long[] a, long[] b, int lane) {
        return lane < a.length ? a[lane] : b[lane - a.length];
    }

    private static long bits(long[] value, ValueType type, int lowest, int count) {
        long result = 0;
        for (int done = 0; done < count; done += type.laneBits()) {
            long lane = Semantics.unsigned(value[(lowest + done) / type.laneBits()], type);
            result |= lane >>> lowest % type.laneBits() << done;
        }
        return result;
    }

    private static long differences(long[] a, long[] b, int first) {
        long sum = 0;
        for (int lane = first; lane < first + Long.BYTES; lane++) {
            sum += Math.abs((a[lane] & 0xFF) - (b[lane] & 0xFF));
        }
        return sum;
    }

    private static long signs(long[] value) {
        long result = 0;
        for (int lane = 0; lane < value.length; lane++) {
            result |= value[lane] >>> Long.SIZE - 1 << lane;
        }
        return result;
    }

    private static long saturated(Op op, ValueType type, long a, long b) {
        boolean adds = op == Op.SADD_SAT || op == Op.UADD_SAT;
        boolean signed = op == Op.SADD_SAT || op == Op.SSUB_SAT;
        Op overflow = signed ? adds ? Op.SADDO : Op.SSUBO : adds ? Op.UADDO : Op.ULT;
        if (Semantics.evaluate(overflow, ValueType.I32, type, a, b, 0) == 0) {
            return adds ? a + b : a - b;
        }
        return signed ? a < 0 ? Semantics.least(type) : ~Semantics.least(type) : adds ? -1 : 0;
    }
}
