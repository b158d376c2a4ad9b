package dev.inlay.internal.object.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.support.ByteSink;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class Leb128Test {
    @Test
    void numbersAroundEachPowerOfTwoDecodeToThemselves() {
        for (int bit = 0; bit < Long.SIZE; bit++) {
            for (long near = -1; near <= 1; near++) {
                for (long value : new long[] {(1L << bit) + near, -(1L << bit) + near}) {
                    checkUnsigned(value);
                    checkSigned(value);
                }
            }
        }
    }

    private static void checkUnsigned(long value) {
        ByteSink out = new ByteSink();
        Leb128.putUnsigned(out, value);
        assertThat(decode(out.toArray()).toString()).isEqualTo(Long.toUnsignedString(value));
        assertThat(out.size()).isEqualTo(Leb128.unsignedSize(value));
    }

    private static void checkSigned(long value) {
        ByteSink out = new ByteSink();
        Leb128.putSigned(out, value);
        BigInteger bits = decode(out.toArray());
        int width = 7 * out.size();
        BigInteger signed = bits.testBit(width - 1) ? bits.subtract(BigInteger.ONE.shiftLeft(width)) : bits;
        assertThat(signed).isEqualTo(BigInteger.valueOf(value));
    }

    private static BigInteger decode(byte[] bytes) {
        BigInteger value = BigInteger.ZERO;
        for (int index = 0; index < bytes.length; index++) {
            assertThat(bytes[index] < 0).isEqualTo(index + 1 < bytes.length);
            value = value.or(BigInteger.valueOf(bytes[index] & 0x7f).shiftLeft(7 * index));
        }
        return value;
    }
}
