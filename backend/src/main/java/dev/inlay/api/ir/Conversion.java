package dev.inlay.api.ir;

/** A change of type, named after LLVM's instruction. */
public enum Conversion {
    /** To a narrower integer. */
    TRUNC,
    /** To a wider integer, with zeros. */
    ZEXT,
    /** To a wider integer, with the sign. */
    SEXT,
    /** To a narrower floating-point type. */
    FPTRUNC,
    /** To a wider floating-point type. */
    FPEXT,
    /** From floating point to an unsigned integer. */
    FPTOUI,
    /** From floating point to a signed integer. */
    FPTOSI,
    /** From an unsigned integer to floating point. */
    UITOFP,
    /** From a signed integer to floating point. */
    SITOFP,
    /** From a pointer to an integer. */
    PTRTOINT,
    /** From an integer to a pointer. */
    INTTOPTR,
    /** To another type with the same bits. */
    BITCAST,
    /** Between a pointer and a reference. */
    ADDRSPACECAST
}
