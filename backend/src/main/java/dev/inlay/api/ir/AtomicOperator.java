package dev.inlay.api.ir;

/** What an atomic update makes of the value in memory and its operand, named after LLVM's {@code atomicrmw}. */
public enum AtomicOperator {
    /** The operand. */
    XCHG,
    /** The sum. */
    ADD,
    /** The difference. */
    SUB,
    /** The bitwise and. */
    AND,
    /** The complement of the bitwise and. */
    NAND,
    /** The bitwise or. */
    OR,
    /** The bitwise exclusive or. */
    XOR,
    /** The greater, signed. */
    MAX,
    /** The lesser, signed. */
    MIN,
    /** The greater, unsigned. */
    UMAX,
    /** The lesser, unsigned. */
    UMIN,
    /** One more, or zero once the operand is reached. */
    UINC_WRAP,
    /** One less, or the operand in place of zero and of anything above the operand. */
    UDEC_WRAP,
    /** The difference, unless that would wrap. */
    USUB_COND,
    /** The difference, or zero if that would wrap. */
    USUB_SAT,
    /** The floating-point sum. */
    FADD,
    /** The floating-point difference. */
    FSUB,
    /** The greater number; a NaN is passed over. */
    FMAX,
    /** The lesser number; a NaN is passed over. */
    FMIN,
    /** The greater number; a NaN wins. */
    FMAXIMUM,
    /** The lesser number; a NaN wins. */
    FMINIMUM
}
