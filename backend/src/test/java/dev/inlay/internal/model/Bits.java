package dev.inlay.internal.model;

import java.math.BigInteger;
import java.util.Random;

/** Values of any type as the unsigned integers of their bits. */
public final class Bits {
    private Bits() {}

    public static BigInteger power(int exponent) {
        return BigInteger.ONE.shiftLeft(exponent);
    }

    public static BigInteger cut(BigInteger value, int bits) {
        return value.mod(power(bits));
    }

    public static BigInteger signed(BigInteger value, int bits) {
        return value.testBit(bits - 1) ? value.subtract(power(bits)) : value;
    }

    public static BigInteger clamp(BigInteger value, int bits, boolean signed) {
        BigInteger above = power(signed ? bits - 1 : bits);
        return value.min(above.subtract(BigInteger.ONE)).max(signed ? above.negate() : BigInteger.ZERO);
    }

    public static BigInteger of(boolean value) {
        return value ? BigInteger.ONE : BigInteger.ZERO;
    }

    public static BigInteger of(float value) {
        return cut(BigInteger.valueOf(Float.floatToRawIntBits(value)), 32);
    }

    public static BigInteger of(double value) {
        return cut(BigInteger.valueOf(Double.doubleToRawLongBits(value)), 64);
    }

    public static float toFloat(BigInteger bits) {
        return Float.intBitsToFloat(bits.intValue());
    }

    public static double toDouble(BigInteger bits) {
        return Double.longBitsToDouble(bits.longValue());
    }

    /** A random value, often one next to a power of two or with few digits. */
    public static BigInteger sample(Random random, int bits) {
        BigInteger value = switch (random.nextInt(5)) {
            case 0 -> power(random.nextInt(bits + 1)).add(BigInteger.valueOf(random.nextInt(3) - 1));
            case 1 -> power(bits - random.nextInt(2)).add(BigInteger.valueOf(random.nextInt(3) - 1));
            case 2 ->
                new BigInteger(random.nextInt(bits + 1), random).shiftLeft(random.nextInt(2) * random.nextInt(bits));
            default -> new BigInteger(bits, random);
        };
        return cut(random.nextInt(4) == 0 ? value.negate() : value, bits);
    }
}
