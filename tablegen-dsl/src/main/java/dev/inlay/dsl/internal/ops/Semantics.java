package dev.inlay.dsl.internal.ops;

import dev.inlay.dsl.ValueType;

/**
 * The meaning of the pure operations on one scalar or one lane. An integer is held sign-extended from its type, and
 * a float as its bits, zero-extended. A comparison gives 0 or 1. Absent operands are ignored.
 */
public final class Semantics {
    private Semantics() {}

    /** Whether {@link #evaluate} knows the operation: it is pure, and each lane depends on that lane alone. */
    public static boolean describes(Op op) {
        return op.ordinal() >= Op.ADD.ordinal() && op.ordinal() <= Op.BITCAST.ordinal();
    }

    /** Whether the operation has a defined result for these operands. */
    public static boolean isDefined(Op op, ValueType type, ValueType source, long a, long b) {
        return switch (op) {
            case UDIV, UREM -> b != 0;
            case SDIV, SREM -> b != 0 && (b != -1 || a != least(type));
            case SHL, LSHR, ASHR -> b >= 0 && b < type.laneBits();
            case CTLZ_NONZERO, CTTZ_NONZERO -> a != 0;
            case FPTOSI, FPTOUI -> FloatSemantics.fits(a, source, type, op == Op.FPTOSI);
            default -> true;
        };
    }

    /** The result, which must be defined. */
    public static long evaluate(Op op, ValueType type, ValueType source, long a, long b, long c) {
        if (op == Op.SELECT) {
            return a != 0 ? b : c;
        }
        if (op == Op.BITCAST) {
            return wrap(a, type);
        }
        if (type.isFloat() || source.isFloat()) {
            return FloatSemantics.evaluate(op, type, source, a, b, c);
        }
        if (op.isCompare()) {
            return holds(op, source, a, b) ? 1 : 0;
        }
        return wrap(integer(op, source, a, b), type);
    }

    /** The form in which a value with these low bits is held. */
    public static long wrap(long bits, ValueType type) {
        int unused = Long.SIZE - type.laneBits();
        return type.isFloat() ? unsigned(bits, type) : bits << unused >> unused;
    }

    public static long unsigned(long value, ValueType type) {
        return value & -1L >>> -type.laneBits();
    }

    /** The least signed integer of a type's width. */
    public static long least(ValueType type) {
        return -1L << type.laneBits() - 1;
    }

    private static long integer(Op op, ValueType type, long a, long b) {
        int width = type.laneBits();
        int unused = Long.SIZE - width;
        long left = unsigned(a, type);
        long right = unsigned(b, type);
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case MULHS -> unused == 0 ? Math.multiplyHigh(a, b) : a * b >> width;
            case MULHU ->
                unused == 0 ? Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a) : left * right >>> width;
            case SDIV -> a / b;
            case UDIV -> Long.divideUnsigned(left, right);
            case SREM -> a % b;
            case UREM -> Long.remainderUnsigned(left, right);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> a << b;
            case LSHR -> left >>> b;
            case ASHR -> a >> b;
            case ROTL -> left << (b & width - 1) | left >>> (-b & width - 1);
            case ROTR -> left >>> (b & width - 1) | left << (-b & width - 1);
            case SMIN -> Math.min(a, b);
            case SMAX -> Math.max(a, b);
            case UMIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
            case UMAX -> Long.compareUnsigned(a, b) > 0 ? a : b;
            case ABS -> Math.abs(a);
            case CTPOP -> Long.bitCount(left);
            case CTLZ, CTLZ_NONZERO -> Long.numberOfLeadingZeros(left) - unused;
            case CTTZ, CTTZ_NONZERO -> Math.min(width, Long.numberOfTrailingZeros(a));
            case BSWAP -> Long.reverseBytes(a) >> unused;
            case BITREVERSE -> Long.reverse(a) >> unused;
            case SEXT8 -> (byte) a;
            case SEXT16 -> (short) a;
            case SEXT, TRUNC -> a;
            case ZEXT -> left;
            default -> throw new IllegalArgumentException(op + " is not an operation on integers");
        };
    }

    private static boolean holds(Op op, ValueType type, long a, long b) {
        return switch (op) {
            case EQ -> a == b;
            case SLT -> a < b;
            case SGT -> a > b;
            case ULT -> Long.compareUnsigned(a, b) < 0;
            case UGT -> Long.compareUnsigned(a, b) > 0;
            case NE, SGE, SLE, UGE, ULE -> !holds(op.negated(), type, a, b);
            case SADDO -> wrap(a + b, type) < a != b < 0;
            case SSUBO -> wrap(a - b, type) < a != b > 0;
            case UADDO -> Long.compareUnsigned(wrap(a + b, type), a) < 0;
            case UMULO -> integer(Op.MULHU, type, a, b) != 0;
            case SMULO -> integer(Op.MULHS, type, a, b) != wrap(a * b, type) >> 63;
            default -> throw new IllegalArgumentException(op + " is not a comparison of integers");
        };
    }
}
