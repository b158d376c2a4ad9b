package dev.inlay.internal.ir;

/** What an {@code atomicrmw} computes, named after the keywords. */
public enum AtomicOperation {
    XCHG,
    ADD,
    SUB,
    AND,
    NAND,
    OR,
    XOR,
    MAX,
    MIN,
    UMAX,
    UMIN,
    UINC_WRAP,
    UDEC_WRAP,
    USUB_COND,
    USUB_SAT,
    FADD,
    FSUB,
    FMAX,
    FMIN,
    FMAXIMUM,
    FMINIMUM;

    public boolean isFloat() {
        return ordinal() >= FADD.ordinal();
    }
}
