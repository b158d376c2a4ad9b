package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Gives values to the numbers that are not plain short integers. */
final class NumberLiterals {
    /** Enough for the widest integer in decimal. */
    private static final int MAX_DIGITS = Limits.INTEGER_BITS / 3;

    private NumberLiterals() {}

    /** The value of the lexer's current {@link Scanner#NUMBER}. */
    static Constant value(Lexer lexer, Type type) {
        String spelling = lexer.spelling();
        if (spelling.length() > MAX_DIGITS) {
            throw lexer.error("this number has more than " + MAX_DIGITS + " digits, which is the limit");
        }
        Constant constant;
        try {
            constant = type.isInteger() ? Constant.Int.of(type, integer(spelling)) : floating(spelling, type);
        } catch (NumberFormatException malformed) {
            constant = null;
        }
        if (constant == null) {
            throw lexer.expected(
                    type.isFloat() ? "a number that " + type + " holds exactly" : "a value of type " + type);
        }
        return constant;
    }

    private static BigInteger integer(String spelling) {
        if (!spelling.startsWith("u0x") && !spelling.startsWith("s0x")) {
            return new BigInteger(spelling);
        }
        BigInteger bits = new BigInteger(spelling.substring(3), 16);
        boolean negative = spelling.charAt(0) == 's' && bits.signum() != 0;
        return negative ? bits.subtract(BigInteger.ONE.shiftLeft(bits.bitLength())) : bits;
    }

    private static @Nullable Constant floating(String spelling, Type type) {
        if (!spelling.startsWith("0x") || spelling.length() < 3) {
            boolean decimal = spelling.indexOf('.') > 0
                    && spelling.indexOf('x') < 0
                    && spelling.charAt(spelling.length() - 1) <= '9';
            return decimal ? fromDouble(Double.doubleToRawLongBits(Double.parseDouble(spelling)), type) : null;
        }
        String digits = spelling.substring(3);
        return switch (spelling.charAt(2)) {
            case 'H' -> type == Type.HALF && digits.length() <= 4 ? new Constant.Fp(type, hex(digits), 0) : null;
            case 'R' -> type == Type.BFLOAT && digits.length() <= 4 ? new Constant.Fp(type, hex(digits), 0) : null;
            case 'K' ->
                type == Type.FP80 && digits.length() == 20
                        ? new Constant.Fp(type, hex(digits.substring(4)), hex(digits.substring(0, 4)))
                        : null;
            case 'L' ->
                type == Type.FP128 && digits.length() == 32
                        ? new Constant.Fp(type, hex(digits.substring(0, 16)), hex(digits.substring(16)))
                        : null;
            default -> fromDouble(hex(spelling.substring(2)), type);
        };
    }

    private static long hex(String digits) {
        return Long.parseUnsignedLong(digits, 16);
    }

    /** Narrower types are written as the double of the same value. */
    private static @Nullable Constant fromDouble(long bits, Type type) {
        long narrowed = switch (type.kind()) {
            case FLOAT -> narrow(bits, 8, 23);
            case HALF -> narrow(bits, 5, 10);
            case BFLOAT -> narrow(bits, 8, 7);
            default -> -1;
        };
        if (type == Type.DOUBLE) {
            return new Constant.Fp(type, bits, 0);
        }
        return narrowed < 0 ? null : new Constant.Fp(type, narrowed, 0);
    }

    /** The bits of a double in a narrower format, or -1 if that loses anything. */
    private static long narrow(long bits, int exponentBits, int fractionBits) {
        long sign = (bits >>> 63) << (exponentBits + fractionBits);
        if (bits << 1 == 0) {
            return sign;
        }
        int special = (1 << exponentBits) - 1;
        int wideExponent = (int) (bits >>> 52) & 0x7FF;
        int exponent = wideExponent == 0x7FF ? special : wideExponent - 1023 + (special >> 1);
        long fraction = bits & ((1L << 52) - 1);
        int dropped = 52 - fractionBits;
        if (exponent <= 0) {
            fraction |= 1L << 52;
            dropped += 1 - exponent;
            exponent = 0;
        }
        boolean overflows = exponent >= special && wideExponent != 0x7FF;
        if (overflows || Long.numberOfTrailingZeros(fraction) < dropped) {
            return -1;
        }
        return sign | (long) exponent << fractionBits | fraction >>> dropped;
    }
}
