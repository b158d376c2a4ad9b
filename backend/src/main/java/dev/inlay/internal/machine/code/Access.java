package dev.inlay.internal.machine.code;

import dev.inlay.dsl.internal.table.Value;

/**
 * What a memory node or instruction knows about its access besides the address, packed in an int. The base and the offset are read
 * from the address itself, so they stay true however the access is split.
 */
public final class Access {
    /** That of whatever does not touch memory. */
    public static final int NONE = 0;

    /** Happens exactly once, in order, at its own width. */
    public static final int VOLATILE = 1 << 6;

    /** Is indivisible, and nothing is forwarded to it or across it. */
    public static final int ATOMIC = 1 << 7;

    /** Reads memory that never changes. */
    public static final int INVARIANT = 1 << 8;

    /** Cannot fault, wherever it is moved. */
    public static final int DEREFERENCEABLE = 1 << 9;

    /** The bits from here on say what an atomic access need not order, so that by default it orders everything. */
    private static final int RELAXATION_SHIFT = 10;

    private static final int SEGMENT_SHIFT = 16;
    private static final int ALIGNMENT_MASK = VOLATILE - 1;

    private Access() {}

    public static int aligned(long bytes) {
        return Long.numberOfTrailingZeros(bytes);
    }

    /** A read of the constant pool or of another table. */
    public static int constant(long alignment) {
        return aligned(alignment) | INVARIANT | DEREFERENCEABLE;
    }

    public static long alignment(int access) {
        return 1L << (access & ALIGNMENT_MASK);
    }

    /** The access to a part that starts {@code offset} bytes in. */
    public static int at(int access, long offset) {
        return access & ~ALIGNMENT_MASK | Math.min(access & ALIGNMENT_MASK, Long.numberOfTrailingZeros(offset));
    }

    /** Marks an access in an address space that the target reaches with instructions of its own. Only lowering sees it. */
    public static int inSegment(int addressSpace) {
        return addressSpace << SEGMENT_SHIFT;
    }

    /** The address space of {@link #inSegment}, or 0. */
    public static int segment(int access) {
        return access >>> SEGMENT_SHIFT;
    }

    /** Marks an atomic access that need order only so much, which is a {@link Value.Kind#ORDERING}. */
    public static int ordered(int ordering) {
        return (~ordering & Value.ALL_ORDERS) << RELAXATION_SHIFT;
    }

    public static int ordering(int access) {
        return ~access >>> RELAXATION_SHIFT & Value.ALL_ORDERS;
    }

    /** Whether it may be dropped, merged or repeated. */
    public static boolean isPlain(int access) {
        return (access & (VOLATILE | ATOMIC)) == 0;
    }
}
