package dev.inlay.internal.emit.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.util.ByteSink;
import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class Leb128Test {
    @Property(seed = "1")
    void unsignedNumbersDecodeToThemselves(@ForAll long value) {
        ByteSink out = new ByteSink();
        Leb128.putUnsigned(out, value);
        assertThat(decode(out.toArray()).toString()).isEqualTo(Long.toUnsignedString(value));
        assertThat(out.size()).isEqualTo(Leb128.unsignedSize(value));
    }

    @Property(seed = "1")
    void signedNumbersDecodeToThemselves(@ForAll long value) {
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
