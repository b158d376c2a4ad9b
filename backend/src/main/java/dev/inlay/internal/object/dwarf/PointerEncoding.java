package dev.inlay.internal.object.dwarf;

/** How unwind and exception tables say what form an address takes. */
public final class PointerEncoding {
    public static final int OMITTED = 0xff;
    public static final int UNSIGNED_32 = 0x03;

    /** A signed 32-bit distance from the field itself. */
    public static final int RELATIVE = 0x1b;

    /** Such a distance to a cell that holds the address. */
    public static final int THROUGH_CELL = 0x80 | RELATIVE;

    private PointerEncoding() {}
}
