package dev.inlay.internal.support;

/** Numbers of one to eight bytes in an array, in either byte order. */
public final class ByteWords {
    private ByteWords() {}

    /** The number is zero-extended. */
    public static long get(byte[] bytes, int offset, int width, boolean bigEndian) {
        long value = 0;
        for (int index = 0; index < width; index++) {
            value = value << Byte.SIZE | bytes[offset + (bigEndian ? index : width - 1 - index)] & 0xff;
        }
        return value;
    }

    public static void set(byte[] bytes, int offset, long value, int width, boolean bigEndian) {
        for (int index = 0; index < width; index++) {
            bytes[offset + (bigEndian ? width - 1 - index : index)] = (byte) (value >> Byte.SIZE * index);
        }
    }
}
