package dev.inlay.internal.dag.lower.value;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import org.jspecify.annotations.Nullable;

/** The generic operations that mean the same as opcodes, predicates and intrinsics of the IR. */
public final class Ops {
    private Ops() {}

    /** The operation of an arithmetic instruction. */
    public static Op of(Opcode opcode) {
        return switch (opcode) {
            case ADD -> Op.ADD;
            case SUB -> Op.SUB;
            case MUL -> Op.MUL;
            case UDIV -> Op.UDIV;
            case SDIV -> Op.SDIV;
            case UREM -> Op.UREM;
            case SREM -> Op.SREM;
            case SHL -> Op.SHL;
            case LSHR -> Op.LSHR;
            case ASHR -> Op.ASHR;
            case AND -> Op.AND;
            case OR -> Op.OR;
            case XOR -> Op.XOR;
            case FADD -> Op.FADD;
            case FSUB -> Op.FSUB;
            case FMUL -> Op.FMUL;
            case FDIV -> Op.FDIV;
            case FREM -> Op.FREM;
            case FNEG -> Op.FNEG;
            case SITOFP -> Op.SITOFP;
            case UITOFP -> Op.UITOFP;
            case FPTOSI -> Op.FPTOSI;
            case FPTOUI -> Op.FPTOUI;
            default -> throw new IllegalArgumentException(opcode.name());
        };
    }

    /** The comparison of a predicate that is not always true or always false. */
    public static Op of(Predicate predicate) {
        return switch (predicate) {
            case EQ -> Op.EQ;
            case NE -> Op.NE;
            case UGT -> Op.UGT;
            case UGE -> Op.UGE;
            case ULT -> Op.ULT;
            case ULE -> Op.ULE;
            case SGT -> Op.SGT;
            case SGE -> Op.SGE;
            case SLT -> Op.SLT;
            case SLE -> Op.SLE;
            case F_OEQ -> Op.FOEQ;
            case F_OGT -> Op.FOGT;
            case F_OGE -> Op.FOGE;
            case F_OLT -> Op.FOLT;
            case F_OLE -> Op.FOLE;
            case F_ONE -> Op.FONE;
            case F_ORD -> Op.FORD;
            case F_UNO -> Op.FUNO;
            case F_UEQ -> Op.FUEQ;
            case F_UGT -> Op.FUGT;
            case F_UGE -> Op.FUGE;
            case F_ULT -> Op.FULT;
            case F_ULE -> Op.FULE;
            case F_UNE -> Op.FUNE;
            case F_FALSE, F_TRUE -> throw new IllegalArgumentException(predicate.name());
        };
    }

    /** The operation that an intrinsic applies to its leading arguments or, as a reduction, to lanes; or null. */
    public static @Nullable Op of(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case ABS -> Op.ABS;
            case SMAX, VECTOR_REDUCE_SMAX -> Op.SMAX;
            case SMIN, VECTOR_REDUCE_SMIN -> Op.SMIN;
            case UMAX, VECTOR_REDUCE_UMAX -> Op.UMAX;
            case UMIN, VECTOR_REDUCE_UMIN -> Op.UMIN;
            case CTPOP -> Op.CTPOP;
            case CTLZ -> Op.CTLZ;
            case CTTZ -> Op.CTTZ;
            case BSWAP -> Op.BSWAP;
            case BITREVERSE -> Op.BITREVERSE;
            case SADD_SAT -> Op.SADD_SAT;
            case UADD_SAT -> Op.UADD_SAT;
            case SSUB_SAT -> Op.SSUB_SAT;
            case USUB_SAT -> Op.USUB_SAT;
            case SQRT -> Op.FSQRT;
            case FABS -> Op.FABS;
            case FLOOR -> Op.FFLOOR;
            case CEIL -> Op.FCEIL;
            case TRUNC -> Op.FTRUNC;
            case RINT, NEARBYINT -> Op.FRINT;
            case ROUND -> Op.FROUND;
            case ROUNDEVEN -> Op.FROUNDEVEN;
            case COPYSIGN -> Op.FCOPYSIGN;
            case MINNUM, VECTOR_REDUCE_FMIN -> Op.FMINNUM;
            case MAXNUM, VECTOR_REDUCE_FMAX -> Op.FMAXNUM;
            case MINIMUM, VECTOR_REDUCE_FMINIMUM -> Op.FMINIMUM;
            case MAXIMUM, VECTOR_REDUCE_FMAXIMUM -> Op.FMAXIMUM;
            case FMA -> Op.FMA;
            case VECTOR_REDUCE_ADD -> Op.ADD;
            case VECTOR_REDUCE_MUL -> Op.MUL;
            case VECTOR_REDUCE_AND -> Op.AND;
            case VECTOR_REDUCE_OR -> Op.OR;
            case VECTOR_REDUCE_XOR -> Op.XOR;
            case VECTOR_REDUCE_FADD -> Op.FADD;
            case VECTOR_REDUCE_FMUL -> Op.FMUL;
            default -> null;
        };
    }
}
