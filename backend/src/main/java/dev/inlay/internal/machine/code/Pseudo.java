package dev.inlay.internal.machine.code;

/** The opcodes that belong to no target. They are negative; a target's own count from zero. */
public final class Pseudo {
    /** A result, then one virtual register for each predecessor. Gone after register allocation. */
    public static final int PHI = -1;

    /**
     * A result and a source. After allocation at most one of them is a spill slot, and a third, immediate operand
     * holds the ordinal of the type moved. Frame lowering turns it into the target's instructions.
     */
    public static final int COPY = -2;

    /** Gives its result an arbitrary value, with no code. */
    public static final int UNDEF = -3;

    /** First in the entry block; its results are the arguments. No code. */
    public static final int ENTRY = -4;

    /** First in a landing pad after the phis; its results are the exception and the selector. No code. */
    public static final int LANDING = -5;

    /** Ends a block that control never leaves. No code. */
    public static final int UNREACHABLE = -6;

    public static final int INLINE_ASM = -7;

    public static final int STACK_MAP = -8;

    /** Call frame information, as three immediates: the ordinal of an {@link Unwind}, a register and an offset. */
    public static final int CFI = -9;

    /** What a {@link #CFI} says. CFA is the canonical frame address: the stack pointer's value before the call. */
    public enum Unwind {
        /** The CFA is the register plus the offset. */
        DEFINE_CFA,
        /** The CFA is the same register as before plus the offset. */
        CFA_OFFSET,
        /** The register is saved at the CFA plus the offset. */
        SAVED,
        /** The register holds its caller's value again. */
        RESTORED,
        REMEMBER_STATE,
        RESTORE_STATE,
        /** The return address is signed from here on if it was not, and the other way round. */
        TOGGLE_SIGNED,
        /** The whole function signs with the second key. */
        SECOND_KEY
    }

    private static final String[] NAMES = {
        "phi", "copy", "undef", "entry", "landing", "unreachable", "inline_asm", "stack_map", "cfi"
    };

    private Pseudo() {}

    public static boolean is(int opcode) {
        return opcode < 0;
    }

    public static String name(int opcode) {
        return NAMES[-opcode - 1];
    }
}
