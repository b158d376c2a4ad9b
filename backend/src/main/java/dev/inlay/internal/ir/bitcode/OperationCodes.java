package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import java.util.List;
import java.util.Map;

/** The numbers that stand for operations, predicates and their flags, in instructions and in constants. */
final class OperationCodes {
    private static final List<Opcode> INTEGER_OPERATIONS = List.of(
            Opcode.ADD,
            Opcode.SUB,
            Opcode.MUL,
            Opcode.UDIV,
            Opcode.SDIV,
            Opcode.UREM,
            Opcode.SREM,
            Opcode.SHL,
            Opcode.LSHR,
            Opcode.ASHR,
            Opcode.AND,
            Opcode.OR,
            Opcode.XOR);
    private static final Map<Opcode, Opcode> ON_FLOATS = Map.of(
            Opcode.ADD,
            Opcode.FADD,
            Opcode.SUB,
            Opcode.FSUB,
            Opcode.MUL,
            Opcode.FMUL,
            Opcode.SDIV,
            Opcode.FDIV,
            Opcode.SREM,
            Opcode.FREM);
    private static final List<Opcode> CASTS = List.of(
            Opcode.TRUNC,
            Opcode.ZEXT,
            Opcode.SEXT,
            Opcode.FPTOUI,
            Opcode.FPTOSI,
            Opcode.UITOFP,
            Opcode.SITOFP,
            Opcode.FPTRUNC,
            Opcode.FPEXT,
            Opcode.PTRTOINT,
            Opcode.INTTOPTR,
            Opcode.BITCAST,
            Opcode.ADDRSPACECAST,
            Opcode.PTRTOINT);
    private static final List<Predicate> PREDICATES = List.of(Predicate.values());
    private static final List<Predicate> ON_INTEGERS = PREDICATES.subList(0, Predicate.F_FALSE.ordinal());
    private static final List<Predicate> ON_REALS = PREDICATES.subList(Predicate.F_FALSE.ordinal(), PREDICATES.size());
    private static final int FIRST_INTEGER_PREDICATE = 32;

    // The flag for each bit, from the lowest.
    private static final int[] FAST = {
        Flags.FAST, Flags.NNAN, Flags.NINF, Flags.NSZ, Flags.ARCP, Flags.CONTRACT, Flags.AFN, Flags.REASSOC
    };
    private static final int[] WRAPPING = {Flags.NUW, Flags.NSW};
    private static final int[] ADDRESSING = {Flags.INBOUNDS, Flags.NUSW, Flags.NUW};

    private OperationCodes() {}

    static Opcode binary(long code, Type type, BitRecord record) {
        Opcode opcode = record.choose(code, INTEGER_OPERATIONS, "binary operation");
        return type.scalar().isFloat() ? ON_FLOATS.getOrDefault(opcode, opcode) : opcode;
    }

    static Opcode cast(long code, BitRecord record) {
        return record.choose(code, CASTS, "cast");
    }

    static Predicate predicate(long code, BitRecord record) {
        return code < FIRST_INTEGER_PREDICATE
                ? record.choose(code, ON_REALS, "predicate")
                : record.choose(code - FIRST_INTEGER_PREDICATE, ON_INTEGERS, "integer predicate");
    }

    /** The {@link Flags} that some bits stand for on an instruction. */
    static int flags(Opcode opcode, long bits) {
        if (bits == 0) {
            return 0;
        }
        return switch (opcode) {
            case ADD, SUB, MUL, SHL, TRUNC -> spread(bits, WRAPPING);
            case UDIV, SDIV, LSHR, ASHR -> spread(bits, Flags.EXACT);
            case OR -> spread(bits, Flags.DISJOINT);
            case ZEXT, UITOFP -> spread(bits, Flags.NNEG);
            case ICMP -> spread(bits, Flags.SAMESIGN);
            // As in text, `inbounds` stands for `nusw` too.
            case GETELEMENTPTR -> spread(bits & ~((bits & 1) << 1), ADDRESSING);
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP, FPTRUNC, FPEXT, SELECT, PHI, CALL -> spread(bits, FAST);
            default -> 0;
        };
    }

    private static int spread(long bits, int... flags) {
        int result = 0;
        for (int bit = 0; bit < flags.length; bit++) {
            result |= (bits >>> bit & 1) != 0 ? flags[bit] : 0;
        }
        return result;
    }
}
