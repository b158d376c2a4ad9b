package dev.inlay.api.ir;

/** A comparison of integers or pointers or, with the prefix {@code F_}, of floating-point numbers. */
public enum Comparison {
    /** Equal. */
    EQ,
    /** Not equal. */
    NE,
    /** Greater, unsigned. */
    UGT,
    /** Greater or equal, unsigned. */
    UGE,
    /** Less, unsigned. */
    ULT,
    /** Less or equal, unsigned. */
    ULE,
    /** Greater, signed. */
    SGT,
    /** Greater or equal, signed. */
    SGE,
    /** Less, signed. */
    SLT,
    /** Less or equal, signed. */
    SLE,
    /** Equal; false for a NaN. */
    F_OEQ,
    /** Greater; false for a NaN. */
    F_OGT,
    /** Greater or equal; false for a NaN. */
    F_OGE,
    /** Less; false for a NaN. */
    F_OLT,
    /** Less or equal; false for a NaN. */
    F_OLE,
    /** Not equal; true for a NaN. */
    F_UNE,
    /** Either is a NaN. */
    F_UNO,
    /** Neither is a NaN. */
    F_ORD,
    /** Not equal; false for a NaN. */
    F_ONE,
    /** Equal; true for a NaN. */
    F_UEQ,
    /** Greater; true for a NaN. */
    F_UGT,
    /** Greater or equal; true for a NaN. */
    F_UGE,
    /** Less; true for a NaN. */
    F_ULT,
    /** Less or equal; true for a NaN. */
    F_ULE,
    /** Never true. */
    F_FALSE,
    /** Always true. */
    F_TRUE
}
