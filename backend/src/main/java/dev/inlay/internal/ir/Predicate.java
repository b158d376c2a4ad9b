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

    public String keyword() {
        return Spelling.keyword(this).substring(isFloat() ? 2 : 0);
    }
}
