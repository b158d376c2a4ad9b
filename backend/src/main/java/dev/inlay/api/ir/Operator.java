package dev.inlay.api.ir;

/** An operation on two values of one type, named after LLVM's instruction. Integers wrap around. */
public enum Operator {
    /** Integer sum. */
    ADD,
    /** Integer difference. */
    SUB,
    /** Integer product. */
    MUL,
    /** Unsigned quotient. */
    UDIV,
    /** Signed quotient, rounded towards zero. */
    SDIV,
    /** Unsigned remainder. */
    UREM,
    /** Signed remainder, with the sign of the dividend. */
    SREM,
    /** Left shift, by less than the width. */
    SHL,
    /** Right shift that brings in zeros. */
    LSHR,
    /** Right shift that repeats the sign. */
    ASHR,
    /** Bitwise and. */
    AND,
    /** Bitwise or. */
    OR,
    /** Bitwise exclusive or. */
    XOR,
    /** Floating-point sum. */
    FADD,
    /** Floating-point difference. */
    FSUB,
    /** Floating-point product. */
    FMUL,
    /** Floating-point quotient. */
    FDIV,
    /** Floating-point remainder, as C's {@code fmod}. */
    FREM
}
