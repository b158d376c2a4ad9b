package dev.inlay.random;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An IR type: an integer, a float or a double, or if it has any lanes a vector of them. */
record Type(boolean floating, int bits, int vectorLanes) {
    static final Type I1 = integer(1);
    static final Type I8 = integer(8);
    static final Type I32 = integer(32);
    static final Type I64 = integer(64);

    static Type integer(int bits) {
        return new Type(false, bits, 0);
    }

    int lanes() {
        return Math.max(1, vectorLanes);
    }

    int totalBits() {
        return bits * lanes();
    }

    Type lane() {
        return times(0);
    }

    Type times(int lanes) {
        return new Type(floating, bits, lanes);
    }

    /** Integers of some width, in as many lanes. */
    Type integers(int width) {
        return new Type(false, width, vectorLanes);
    }

    BigInteger cut(BigInteger value) {
        return value.mod(BigInteger.ONE.shiftLeft(bits));
    }

    BigInteger signed(BigInteger value) {
        return value.testBit(bits - 1) ? value.subtract(BigInteger.ONE.shiftLeft(bits)) : value;
    }

    BigInteger clamp(BigInteger value, boolean signed) {
        BigInteger above = BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits);
        return value.min(above.subtract(BigInteger.ONE)).max(signed ? above.negate() : BigInteger.ZERO);
    }

    double toDouble(BigInteger value) {
        return bits == Float.SIZE ? Float.intBitsToFloat(value.intValue()) : Double.longBitsToDouble(value.longValue());
    }

    BigInteger fromDouble(double value) {
        return cut(BigInteger.valueOf(
                bits == Float.SIZE ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value)));
    }

    /** The bits of all lanes, the first lowest. */
    BigInteger join(List<BigInteger> lanes) {
        return IntStream.range(0, lanes())
                .mapToObj(lane -> lanes.get(lane).shiftLeft(lane * bits))
                .reduce(BigInteger.ZERO, BigInteger::or);
    }

    List<BigInteger> split(BigInteger whole) {
        return each(lane -> whole.shiftRight(lane * bits));
    }

    List<BigInteger> each(IntFunction<BigInteger> lanes) {
        return IntStream.range(0, lanes()).mapToObj(lanes).map(this::cut).toList();
    }

    String literal(List<BigInteger> lanes) {
        if (vectorLanes > 0) {
            return lanes.stream()
                    .map(lane -> lane() + " " + lane().literal(List.of(lane)))
                    .collect(Collectors.joining(", ", "<", ">"));
        }
        return floating
                ? "0x%016X".formatted(Double.doubleToLongBits(toDouble(lanes.get(0))))
                : signed(lanes.get(0)).toString();
    }

    /** The spelling in an intrinsic's name. */
    String suffix() {
        return (vectorLanes > 0 ? "v" + vectorLanes : "") + (floating ? "f" : "i") + bits;
    }

    @Override
    public String toString() {
        String lane = floating ? bits == Float.SIZE ? "float" : "double" : "i" + bits;
        return vectorLanes > 0 ? "<" + vectorLanes + " x " + lane + ">" : lane;
    }
}
