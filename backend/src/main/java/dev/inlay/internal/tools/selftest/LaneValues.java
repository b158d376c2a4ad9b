package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.support.ByteSink;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Values as bytes and as text. A value is an array of lanes, as {@link VectorSemantics} holds it. */
final class LaneValues {
    private LaneValues() {}

    /** The type that has an access's size. */
    static ValueType inMemory(Term access) {
        int bytes = access.accessBytes();
        return bytes == 1 ? ValueType.I8 : bytes == 2 ? ValueType.I16 : access.source();
    }

    static byte[] toBytes(ValueType type, long[] value, boolean bigEndian) {
        ByteSink bytes = new ByteSink();
        for (long lane : value) {
            bytes.putWord(lane, type.lane().bytes(), bigEndian);
        }
        return bytes.toArray();
    }

    static long[] fromBytes(ValueType type, byte[] bytes, int start, boolean bigEndian) {
        int size = type.lane().bytes();
        long[] value = new long[type.lanes()];
        for (int lane = 0; lane < value.length; lane++) {
            long bits = 0;
            for (int index = 0; index < size; index++) {
                bits = bits << Byte.SIZE | (bytes[start + lane * size + (bigEndian ? index : size - 1 - index)] & 0xFF);
            }
            value[lane] = Semantics.wrap(bits, type);
        }
        return value;
    }

    static boolean isNan(ValueType type, long lane) {
        return type.isFloat() && Double.isNaN(asDouble(type, lane));
    }

    static double asDouble(ValueType type, long lane) {
        return type.lane() == ValueType.F32 ? Float.intBitsToFloat((int) lane) : Double.longBitsToDouble(lane);
    }

    static long floatBits(ValueType type, double value) {
        return type.lane() == ValueType.F32
                ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
                : Double.doubleToRawLongBits(value);
    }

    static String text(ValueType type, long... value) {
        String lanes = Arrays.stream(value)
                .mapToObj(lane -> "0x" + Long.toHexString(Semantics.unsigned(lane, type))
                        + (type.isFloat() ? " (" + asDouble(type, lane) + ")" : ""))
                .collect(Collectors.joining(", "));
        return type.isVector() ? "<" + lanes + ">" : lanes;
    }
}
