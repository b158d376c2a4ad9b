package dev.inlay.internal.machine.code;

/** Where a register operand must be, and when it is read or written, packed in an int. */
public final class Constraint {
    /** Any register of its bank. */
    public static final int REGISTER = 0;

    /** A register or a spill slot. In a site, a constant or a slot's address stays as it is. */
    public static final int ANYWHERE = 1;

    /** A spill slot. In a site, a constant or a slot's address stays as it is. */
    public static final int STACK = 2;

    /** In a site only: a leaf that becomes an immediate, symbol or slot operand. */
    public static final int LITERAL = 3;

    /** One physical register; see {@link #fixed}. */
    public static final int FIXED = 4;

    /** A result in the same place as an input; see {@link #tied}. */
    public static final int TIED = 5;

    /** Added to a result. */
    public static final int DEF = 1 << 3;

    /** Added to a result that is written before the inputs are read. */
    public static final int EARLY = 1 << 4;

    /** Added to an input that is still there afterwards, so it avoids the results and the clobbered registers. */
    public static final int LATE = 1 << 5;

    private static final int PLACE_MASK = 7;
    private static final int ARGUMENT_SHIFT = 6;

    private Constraint() {}

    public static int fixed(int register) {
        return FIXED | register << ARGUMENT_SHIFT;
    }

    /**
     * Ties a result to an input: in {@link MachineCode} by the instruction's operand index, in a {@link Site} by the use's
     * index. A result tied to a {@link #STACK} or {@link #ANYWHERE} input is a relocated root, which survives the
     * clobbers in place.
     */
    public static int tied(int input) {
        return TIED | input << ARGUMENT_SHIFT;
    }

    /** The same tie, to an input that stands so many operands further on. */
    public static int shiftTie(int constraint, int operands) {
        return constraint + (operands << ARGUMENT_SHIFT);
    }

    /** One of {@link #REGISTER} to {@link #TIED}. */
    public static int place(int constraint) {
        return constraint & PLACE_MASK;
    }

    /** The fixed register, or the tied input. */
    public static int argument(int constraint) {
        return constraint >>> ARGUMENT_SHIFT;
    }

    public static boolean isDef(int constraint) {
        return (constraint & DEF) != 0;
    }

    public static boolean isEarly(int constraint) {
        return (constraint & EARLY) != 0;
    }

    public static boolean isLate(int constraint) {
        return (constraint & LATE) != 0;
    }
}
