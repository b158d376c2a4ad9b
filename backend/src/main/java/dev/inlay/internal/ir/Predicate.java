package dev.inlay.internal.ir;

/** The condition of an {@code icmp} or, with the prefix {@code F_}, of an {@code fcmp}. */
public enum Predicate {
    EQ,
    NE,
    UGT,
    UGE,
    ULT,
    ULE,
    SGT,
    SGE,
    SLT,
    SLE,
    F_FALSE,
    F_OEQ,
    F_OGT,
    F_OGE,
    F_OLT,
    F_OLE,
    F_ONE,
    F_ORD,
    F_UNO,
    F_UEQ,
    F_UGT,
    F_UGE,
    F_ULT,
    F_ULE,
    F_UNE,
    F_TRUE;

    public boolean isFloat() {
        return ordinal() >= F_FALSE.ordinal();
    }

    public boolean isSigned() {
        return this == SGT || this == SGE || this == SLT || this == SLE;
    }

    /** The predicate that holds exactly when this one does not. */
    public Predicate negated() {
        return switch (this) {
            case EQ -> NE;
            case NE -> EQ;
            case UGT -> ULE;
            case UGE -> ULT;
            case ULT -> UGE;
            case ULE -> UGT;
            case SGT -> SLE;
            case SGE -> SLT;
            case SLT -> SGE;
            case SLE -> SGT;
            default -> values()[F_FALSE.ordinal() + F_TRUE.ordinal() - ordinal()];
        };
    }

    /** The integer predicate that says the same of the operands in the other order. */
    public Predicate swapped() {
        assert !isFloat();
        return switch (this) {
            case UGT -> ULT;
            case UGE -> ULE;
            case ULT -> UGT;
            case ULE -> UGE;
            case SGT -> SLT;
            case SGE -> SLE;
            case SLT -> SGT;
            case SLE -> SGE;
            default -> this;
        };
    }

    public String keyword() {
        return Spelling.keyword(this).substring(isFloat() ? 2 : 0);
    }
}
