package dev.inlay.internal.tools.decode;

import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values that are tried for a constant that no field holds directly. */
final class ConstantGuesses {
    private static final int BYTE_VALUES = 1 << Byte.SIZE;

    /** Small numbers. */
    static final long[] FEW = LongStream.concat(LongStream.range(0, BYTE_VALUES), LongStream.range(-BYTE_VALUES, 0))
            .toArray();

    /** Those, then runs of ones, shifted bytes and masks of whole bytes; each also inverted, and as a narrower integer. */
    static final long[] ALL = LongStream.concat(
                    LongStream.of(FEW),
                    Stream.of(runs(), shiftedBytes(), byteMasks())
                            .flatMapToLong(patterns -> patterns)
                            .flatMap(pattern -> LongStream.of(pattern, ~pattern))
                            .flatMap(pattern -> LongStream.of(Short.SIZE, Integer.SIZE, Long.SIZE)
                                    .map(bits -> pattern << -bits >> -bits)))
            .distinct()
            .toArray();

    private ConstantGuesses() {}

    private static LongStream runs() {
        return LongStream.range(0, Long.SIZE * Long.SIZE).map(pair -> -1L >>> pair / Long.SIZE << pair % Long.SIZE);
    }

    private static LongStream shiftedBytes() {
        return LongStream.range(0, BYTE_VALUES * Integer.BYTES)
                .map(pair -> pair % BYTE_VALUES << pair / BYTE_VALUES * Byte.SIZE);
    }

    private static LongStream byteMasks() {
        return LongStream.range(0, BYTE_VALUES)
                .map(chosen -> LongStream.range(0, Long.BYTES)
                        .map(place -> (chosen >> place & 1) * 0xFF << place * Byte.SIZE)
                        .sum());
    }
}
