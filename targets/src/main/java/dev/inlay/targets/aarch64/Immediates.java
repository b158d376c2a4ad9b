package dev.inlay.targets.aarch64;

/** The arithmetic of immediate fields. A {@code width} is that of a register or a lane; bits above it are ignored. */
public interface Immediates {
    int NONE = -1;

    static long low(long value, long width) {
        return value & -1L >>> -width;
    }

    /** A constant as an operand holds it: sign-extended from its type. */
    static long extended(long value, long width) {
        return value << -width >> -width;
    }

    static long replicated(long value, long width) {
        return width == Long.SIZE ? value : replicated(low(value, width) | value << width, 2 * width);
    }

    static int ones(long value, long width) {
        return Long.bitCount(low(value, width));
    }

    static int trailing(long value) {
        return Long.numberOfTrailingZeros(value);
    }

    /** Whether the ones are a run that starts at bit {@code start}. */
    static boolean isRun(long value, long start, long width) {
        long run = low(value, width) >>> start;
        return start < width && trailing(value) == start && (run & run + 1) == 0;
    }

    /** Whether the value repeats an element that is a rotated run of ones. */
    static boolean isBitmask(long value, long width) {
        return bitmask(value, width) != NONE;
    }

    /** The fields N, immr and imms of a bitwise instruction. */
    static int bitmask(long value, long width) {
        long pattern = replicated(value, width);
        if (pattern == 0 || pattern == -1) {
            return NONE;
        }
        int rotation = trailing(pattern & pattern + 1) % Long.SIZE;
        long aligned = Long.rotateRight(pattern, rotation);
        int ones = trailing(~aligned);
        int size = Long.numberOfLeadingZeros(aligned) + ones;
        if (Long.rotateRight(pattern, size) != pattern) {
            return NONE;
        }
        return size / Long.SIZE << 12 | (-rotation & size - 1) << 6 | (-2 * size | ones - 1) & 63;
    }

    /** The inverse of {@link #bitmask}; 0 for a reserved field. */
    static long bitmaskOf(long field, long width) {
        int size = Integer.highestOneBit((int) (field >> 12 << 6 | ~field & 63));
        if (size < 2) {
            return 0;
        }
        long run = low(-1, (field & size - 1) + 1);
        return extended(Long.rotateRight(replicated(run, size), (int) (field >> 6 & 63)), width);
    }

    /** Whether all the ones lie in one aligned group of {@code group} bits. */
    static boolean isGroup(long value, int group, long width) {
        return low(value, width) >>> place(value, group, width) >>> group == 0;
    }

    /** Where the lowest aligned group with a one starts; 0 if there is none. */
    static int place(long value, int group, long width) {
        return trailing(low(value, width)) & Long.SIZE - group;
    }

    /** Whether each byte is 0 or 255. */
    static boolean isByteMask(long value) {
        return (value & 0x0101010101010101L) * 0xFF == value;
    }

    /** The low bit of each byte. */
    static long byteMask(long value) {
        return (value & 0x0101010101010101L) * 0x0102040810204080L >>> 56;
    }

    /** Whether a float has at most four bits of fraction and an exponent from -3 to 4. */
    static boolean isShortFloat(long bits, long width) {
        double magnitude = Math.abs(toDouble(bits, width));
        return magnitude >= 0.125 && magnitude < 32 && Double.doubleToRawLongBits(magnitude) << 16 == 0;
    }

    static long shortFloat(long bits, long width) {
        long wide = Double.doubleToRawLongBits(toDouble(bits, width));
        return wide >>> 63 << 7 | wide >> 48 & 0x7F;
    }

    /** The inverse of {@link #shortFloat}. */
    static long shortFloatOf(long field, long width) {
        long wide = field >> 7 << 63 | ((field & 0x40) == 0 ? 0x4000L : 0x3FC0L) << 48 | (field & 0x3F) << 48;
        return width == Float.SIZE ? Float.floatToRawIntBits((float) Double.longBitsToDouble(wide)) : wide;
    }

    /** How many decimal places a short float has. */
    static int decimals(long bits, long width) {
        return Math.max(0, 7 - trailing((long) (toDouble(bits, width) * 128)));
    }

    /** A short float without its decimal point. */
    static long digits(long bits, long width) {
        return Math.round(toDouble(bits, width) * Math.pow(10, decimals(bits, width)));
    }

    private static double toDouble(long bits, long width) {
        return width == Float.SIZE ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }
}
