package dev.inlay.internal.tools.decode;

import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The values that are tried for a constant that no field holds directly. */
final class ConstantGuesses {
    private static final int BYTE_VALUES = 1 << Byte.SIZE;

    /** Small numbers. */
    static final long[] FEW = LongStream.concat(LongStream.range(0, BYTE_VALUES), LongStream.range(-BYTE_VALUES, 0))
            .toArray();

    /**
     * Those, then runs of ones, shifted bytes and masks of whole bytes; each also inverted, and as a narrower integer.
     * Last come the words that hold a byte at any bit, or several times; each also inverted and negated.
     */
    static final long[] ALL = Stream.of(
                    LongStream.of(FEW),
                    Stream.of(runs(), shiftedBytes(), byteMasks())
                            .flatMapToLong(patterns -> patterns)
                            .flatMap(pattern -> LongStream.of(pattern, ~pattern))
                            .flatMap(pattern -> LongStream.of(Short.SIZE, Integer.SIZE, Long.SIZE)
                                    .map(bits -> pattern << -bits >> -bits)),
                    bytesInWords()
                            .flatMap(word -> LongStream.of(word, ~word, -word))
                            .map(word -> word << Integer.SIZE >> Integer.SIZE))
            .flatMapToLong(guesses -> guesses)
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

    private static LongStream bytesInWords() {
        return LongStream.concat(
                        LongStream.rangeClosed(0, Integer.SIZE - Byte.SIZE).map(shift -> 1L << shift),
                        LongStream.of(0x00010001, 0x01000100, 0x01010101))
                .flatMap(ones -> LongStream.range(0, BYTE_VALUES).map(value -> value * ones));
    }

    private static LongStream byteMasks() {
        return LongStream.range(0, BYTE_VALUES)
                .map(chosen -> LongStream.range(0, Long.BYTES)
                        .map(place -> (chosen >> place & 1) * 0xFF << place * Byte.SIZE)
                        .sum());
    }
}
