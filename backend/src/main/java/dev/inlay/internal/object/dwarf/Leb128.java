package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.support.ByteSink;

/** DWARF's numbers of variable length: seven bits a byte, the lowest first. */
public final class Leb128 {
    private static final int MORE = 0x80;

    private Leb128() {}

    public static void putUnsigned(ByteSink out, long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.put((int) rest | MORE);
        }
        out.put((int) rest);
    }

    public static void putSigned(ByteSink out, long value) {
        long rest = value;
        for (; rest < -64 || rest > 63; rest >>= 7) {
            out.put((int) rest | MORE);
        }
        out.put((int) rest & ~MORE);
    }

    public static int unsignedSize(long value) {
        return (Long.SIZE - Long.numberOfLeadingZeros(value | 1) + 6) / 7;
    }
}
