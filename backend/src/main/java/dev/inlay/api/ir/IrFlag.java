package dev.inlay.api.ir;

import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;

/** A promise about an instruction that lets the compiler do better. If it is broken, the result is poison. */
public enum IrFlag {
    /** A sum, difference, product, left shift, truncation or address does not wrap as unsigned. */
    NUW(Flags.NUW),
    /** A sum, difference, product, left shift or truncation does not wrap as signed. */
    NSW(Flags.NSW),
    /** A division or right shift drops only zeros. */
    EXACT(Flags.EXACT),
    /** The operands of an or have no bit in common. */
    DISJOINT(Flags.DISJOINT),
    /** The operand of an unsigned conversion is not negative. */
    NNEG(Flags.NNEG),
    /** The operands of an integer comparison have the same sign. */
    SAMESIGN(Flags.SAMESIGN),
    /** An address stays within its object. */
    INBOUNDS(Flags.INBOUNDS),
    /** Adding the signed offset does not wrap an address. */
    NUSW(Flags.NUSW),
    /** No operand or result is a NaN. */
    NNAN(Flags.NNAN),
    /** No operand or result is infinite. */
    NINF(Flags.NINF),
    /** The sign of a zero does not matter. */
    NSZ(Flags.NSZ),
    /** A division may become a product with the reciprocal. */
    ARCP(Flags.ARCP),
    /** A product and a sum may be fused. */
    CONTRACT(Flags.CONTRACT),
    /** A function may be approximated. */
    AFN(Flags.AFN),
    /** Floating-point operations may be regrouped. */
    REASSOC(Flags.REASSOC),
    /** All the floating-point flags. */
    FAST(Flags.FAST);

    private final int bits;

    IrFlag(int bits) {
        this.bits = bits;
    }

    /** The union of {@code flags}, which must suit an instruction that yields {@code type}. */
    static int mask(Opcode opcode, Type type, IrFlag... flags) {
        int mask = 0;
        for (IrFlag flag : flags) {
            if ((flag.bits & allowed(opcode, type)) == 0) {
                throw new IllegalArgumentException(
                        "this " + opcode.keyword() + " cannot have the flag " + Spelling.keyword(flag));
            }
            mask |= flag.bits;
        }
        return mask;
    }

    private static int allowed(Opcode opcode, Type type) {
        return switch (opcode) {
            case ADD, SUB, MUL, SHL, TRUNC -> Flags.NUW | Flags.NSW;
            case UDIV, SDIV, LSHR, ASHR -> Flags.EXACT;
            case OR -> Flags.DISJOINT;
            case ZEXT, UITOFP -> Flags.NNEG;
            case ICMP -> Flags.SAMESIGN;
            case GETELEMENTPTR -> Flags.INBOUNDS | Flags.NUSW | Flags.NUW;
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP, FPTRUNC, FPEXT -> Flags.FAST;
            case SELECT, PHI, CALL -> type.scalar().isFloat() ? Flags.FAST : 0;
            default -> 0;
        };
    }
}
