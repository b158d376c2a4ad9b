package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Semantics;
import java.util.Random;
import java.util.stream.LongStream;

/** Draws inputs for a term: boundary values, the neighbours of its own constants, and seeded random ones. */
final class Samples {
    /** The neighbours of each power of two, repeating masks, sparse halves and small floats, in ascending order. */
    static final long[] CONSTANTS = constants();

    private static final double[] FLOATS = {
        0,
        0.5,
        0.49999999999999994,
        0.49999997,
        1,
        1.5,
        2.5,
        3,
        0x1p23,
        0x1p23 + 1,
        0x1p31,
        0x1p31 - 0.5,
        0x1p32 - 1,
        0x1p32,
        0x1p52,
        0x1p52 + 1,
        0x1p63,
        0x1.8p63,
        0x1p64,
        Float.MIN_VALUE,
        Float.MAX_VALUE,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    /** All lanes of a value share a style, so that operations which are defined for few lanes get some. */
    private enum Style {
        ANY,
        ANY_MAGNITUDE,
        BOUNDARY,
        EXTREME,
        SMALL,
        MASK,
        NEAR_CONSTANT,
        AS_BEFORE
    }

    private final Random random;
    private final long[] ownConstants;
    private long[] previous = {0};

    Samples(Term term, Random random) {
        this.random = random;
        this.ownConstants = LongStream.concat(
                        LongStream.of(0),
                        term.parts().stream().filter(Term::isConstant).mapToLong(part -> part.number))
                .toArray();
    }

    long[] draw(ValueType type) {
        Style style = Style.values()[random.nextInt(Style.values().length)];
        long[] value = new long[type.lanes()];
        for (int lane = 0; lane < value.length; lane++) {
            long bits = style == Style.AS_BEFORE
                    ? previous[lane % previous.length]
                    : type.isFloat() ? floating(style, type) : integer(style, type);
            // What an operation does with a signalling NaN is not defined.
            long quiet = LaneValues.isNan(type, bits) ? LaneValues.floatBits(type, Double.NaN) : 0;
            value[lane] = Semantics.wrap(bits | quiet, type);
        }
        previous = value;
        return value;
    }

    private long integer(Style style, ValueType type) {
        return switch (style) {
            case ANY_MAGNITUDE -> random.nextLong() >> random.nextInt(Long.SIZE);
            case BOUNDARY -> CONSTANTS[random.nextInt(CONSTANTS.length)];
            case EXTREME -> (random.nextBoolean() ? Semantics.least(type) : 0) + random.nextInt(-1, 2);
            case SMALL -> random.nextInt(type.laneBits());
            case MASK -> -random.nextInt(2);
            case NEAR_CONSTANT -> ownConstants[random.nextInt(ownConstants.length)] + random.nextInt(-1, 2);
            default -> random.nextLong();
        };
    }

    private long floating(Style style, ValueType type) {
        double sign = random.nextBoolean() ? 1 : -1;
        return switch (style) {
            case ANY_MAGNITUDE ->
                LaneValues.floatBits(type, Math.scalb(sign * random.nextDouble(), random.nextInt(66)));
            case BOUNDARY, EXTREME ->
                LaneValues.floatBits(type, Math.copySign(FLOATS[random.nextInt(FLOATS.length)], sign));
            case SMALL -> LaneValues.floatBits(type, random.nextInt(40) / 4.0);
            case MASK -> LaneValues.floatBits(type, random.nextInt(3) == 0 ? Double.NaN : sign * random.nextInt(2));
            case NEAR_CONSTANT -> LaneValues.floatBits(type, random.nextGaussian() * 1000);
            default -> random.nextLong();
        };
    }

    private static long[] constants() {
        LongStream.Builder all = LongStream.builder();
        LongStream.rangeClosed(-8, 72).forEach(all);
        for (int bit = 0; bit < Long.SIZE; bit++) {
            for (long below : new long[] {-1, 0, 1, 2, 4, 8, 16, 4096}) {
                all.add((1L << bit) - below).add(below - (1L << bit));
            }
            for (long pattern : new long[] {3, 5, 9, 0xFF, 0x1234, 0xFFFF, 0x12345678, 0x0F0F0F0F0F0F0F0FL}) {
                all.add(pattern << bit).add(~(pattern << bit));
            }
        }
        for (float value : new float[] {0.125f, 1, -1.5f, 31}) {
            all.add(Float.floatToRawIntBits(value)).add(Double.doubleToRawLongBits(value));
        }
        return all.add(0x123456789ABCDEF1L).build().distinct().sorted().toArray();
    }
}
