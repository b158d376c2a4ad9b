package dev.inlay.dsl.internal.legal;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import java.util.ArrayList;
import java.util.List;

/**
 * The ways to write each operation with others. {@link Legality} takes the cheapest that a target can do, so they
 * may refer to each other freely.
 *
 * <p>The operands are {@code a}, {@code b} and {@code c}. The suffix {@code .T} is the operation's own type and
 * {@code .I} the integer type of the same shape. A literal takes its neighbour's type: {@code W} is the width of a
 * lane, {@code HALF} half of it, {@code LOW} the mask of the lower half, {@code SIGN} and {@code MAGNITUDE} the masks
 * of the top bit and the rest, and {@code WHOLE} the float from which there are no fractions. On vectors,
 * {@code select} is {@code blend}, and each formula is also tried with shifts by one count for all lanes.
 */
final class Formulas {
    private static final String COUNT_EACH_BYTE = "t = sub(a, and(lshr(a, 1), 0x5555555555555555)); "
            + "t = add(and(t, 0x3333333333333333), and(lshr(t, 2), 0x3333333333333333)); "
            + "t = and(add(t, lshr(t, 4)), 0x0F0F0F0F0F0F0F0F); ";

    private Formulas() {}

    static List<String> of(Op op, ValueType type, ValueType source) {
        List<String> formulas = new ArrayList<>(asWritten(op, type, source));
        for (int index = type.isVector() ? formulas.size() - 1 : -1; index >= 0; index--) {
            String formula = formulas.get(index);
            String uniform = formula.replace("shl(", "shl_all(").replace("shr(", "shr_all(");
            if (!uniform.equals(formula)) {
                formulas.add(uniform);
            }
        }
        return formulas;
    }

    private static List<String> asWritten(Op op, ValueType type, ValueType source) {
        if (op.hasNegation()) {
            return comparison(op);
        }
        if (op == Op.SELECT || op == Op.BLEND) {
            return choice(op, type);
        }
        if (type.isFloat() || source.isFloat()) {
            return type == source ? floating(op) : conversion(op, type, source);
        }
        List<String> formulas = new ArrayList<>(arithmetic(op));
        formulas.addAll(bits(op, type.laneBits()));
        return formulas;
    }

    private static List<String> arithmetic(Op op) {
        String unsigned = "trunc(" + op + "(zext(a), zext(b)))";
        String signed = "trunc(" + op + "(sext(a), sext(b)))";
        return switch (op) {
            case ADD, MUL, AND, OR, SHL, ASHR, SDIV -> List.of(signed);
            case LSHR, UDIV -> List.of(unsigned);
            case SUB -> List.of(signed, "add(add(a, not(b)), 1)");
            case XOR -> List.of(signed, "sub(or(a, b), and(a, b))");
            case SREM -> List.of(signed, "sub(a, mul(sdiv(a, b), b))");
            case UREM -> List.of(unsigned, "sub(a, mul(udiv(a, b), b))");
            case MULHS ->
                List.of(
                        "trunc(ashr(mul(sext(a), sext(b)), 32))",
                        "sub(sub(mulhu(a, b), and(ashr(a, W-1), b)), and(ashr(b, W-1), a))");
            case MULHU ->
                List.of(
                        "trunc(lshr(mul(zext(a), zext(b)), 32))",
                        "add(add(mulhs(a, b), and(ashr(a, W-1), b)), and(ashr(b, W-1), a))",
                        "a0 = and(a, LOW); a1 = lshr(a, HALF); b0 = and(b, LOW); b1 = lshr(b, HALF); "
                                + "t = add(mul(a1, b0), lshr(mul(a0, b0), HALF)); u = add(mul(a0, b1), and(t, LOW)); "
                                + "add(add(mul(a1, b1), lshr(t, HALF)), lshr(u, HALF))");
            case SMIN -> List.of("select(slt(a, b), a, b)");
            case SMAX -> List.of("select(sgt(a, b), a, b)");
            case UMIN -> List.of("select(ult(a, b), a, b)", "xor(smin(xor(a, SIGN), xor(b, SIGN)), SIGN)");
            case UMAX -> List.of("select(ugt(a, b), a, b)", "xor(smax(xor(a, SIGN), xor(b, SIGN)), SIGN)");
            case ABS -> List.of("smax(a, neg(a))", "umin(a, neg(a))", "s = ashr(a, W-1); sub(xor(a, s), s)");
            case UADDO -> List.of("ult(add(a, b), a)");
            case SADDO -> List.of("xor(slt(add(a, b), a), slt(b, 0))");
            case SSUBO -> List.of("xor(slt(sub(a, b), a), sgt(b, 0))");
            case UMULO -> List.of("ne(mulhu(a, b), 0)");
            case SMULO -> List.of("ne(mulhs(a, b), ashr(mul(a, b), W-1))");
            case SEXT -> List.of("ashr(shl(zext(a), 32), 32)");
            case ZEXT -> List.of("lshr(shl(sext(a), 32), 32)");
            case SEXT8 -> List.of("ashr(shl(a, W-8), W-8)", "sext(sext8(trunc(a)))");
            case SEXT16 -> List.of("ashr(shl(a, W-16), W-16)", "sext(sext16(trunc(a)))");
            case SLOAD8 -> List.of("sext8(uload8(a))");
            case SLOAD16 -> List.of("sext16(uload16(a))");
            case ULOAD8 -> List.of("and(sload8(a), 0xFF)");
            case ULOAD16 -> List.of("and(sload16(a), 0xFFFF)");
            default -> List.of();
        };
    }

    private static List<String> bits(Op op, int width) {
        return switch (op) {
            case ASHR -> List.of("m = lshr(SIGN, b); sub(xor(lshr(a, b), m), m)");
            case ROTL -> List.of("rotr(a, neg(b))", "or(shl(a, and(b, W-1)), lshr(a, and(neg(b), W-1)))");
            case ROTR -> List.of("rotl(a, neg(b))", "or(lshr(a, and(b, W-1)), shl(a, and(neg(b), W-1)))");
            case CTPOP ->
                List.of(
                        "trunc(ctpop(zext(a)))",
                        COUNT_EACH_BYTE + "lshr(mul(t, 0x0101010101010101), W-8)",
                        COUNT_EACH_BYTE + summedBytes(width) + "and(t, 0x7F)");
            case CTLZ ->
                List.of(
                        "select(eq(a, 0), W, ctlz_nonzero(a))",
                        "add(trunc(ctlz(zext(a))), -32)",
                        smearedDown(width) + "ctpop(not(a))");
            case CTTZ ->
                List.of(
                        "select(eq(a, 0), W, cttz_nonzero(a))",
                        "ctlz(bitreverse(a))",
                        "ctpop(and(not(a), add(a, -1)))",
                        "sub(W, ctlz(and(not(a), add(a, -1))))");
            case CTLZ_NONZERO -> List.of("ctlz(a)");
            case CTTZ_NONZERO -> List.of("cttz(a)");
            case BSWAP ->
                List.of(
                        "trunc(lshr(bswap(zext(a)), 32))",
                        width == 8 ? "a" : exchanged(8, width / 2) + "rotl(a, HALF)",
                        width == 8 ? "a" : exchanged(8, width / 2) + "or(shl(a, HALF), lshr(a, HALF))");
            case BITREVERSE -> List.of(exchanged(1, 8) + "bswap(a)");
            default -> List.of();
        };
    }

    /** Statements that add all the bytes of {@code t} into its lowest. */
    private static String summedBytes(int width) {
        StringBuilder text = new StringBuilder();
        for (int shift = Byte.SIZE; shift < width; shift *= 2) {
            text.append("t = add(t, lshr(t, " + shift + ")); ");
        }
        return text.toString();
    }

    /** Statements that set every bit of {@code a} below its highest one. */
    private static String smearedDown(int width) {
        StringBuilder text = new StringBuilder();
        for (int shift = 1; shift < width; shift *= 2) {
            text.append("a = or(a, lshr(a, " + shift + ")); ");
        }
        return text.toString();
    }

    /** Statements that exchange neighbouring groups of bits in {@code a}, for each size from one up to another. */
    private static String exchanged(int smallest, int limit) {
        StringBuilder text = new StringBuilder();
        for (int size = smallest; size < limit; size *= 2) {
            String mask = "0x" + Long.toHexString(Long.divideUnsigned(-1, (1L << size) + 1));
            text.append("a = or(shl(and(a, " + mask + "), " + size + "), and(lshr(a, " + size + "), " + mask + ")); ");
        }
        return text.toString();
    }

    private static List<String> comparison(Op op) {
        List<String> formulas = new ArrayList<>(
                switch (op) {
                    case EQ -> List.of("ult(xor(a, b), 1)");
                    case NE -> List.of("ult(0, xor(a, b))");
                    case SLT -> List.of("ult(xor(a, SIGN), xor(b, SIGN))");
                    case ULT -> List.of("slt(xor(a, SIGN), xor(b, SIGN))");
                    case ULE -> List.of("eq(umin(a, b), a)");
                    case FOEQ -> List.of("and(fole(a, b), fole(b, a))");
                    case FONE -> List.of("or(folt(a, b), folt(b, a))");
                    case FOLE -> List.of("or(folt(a, b), foeq(a, b))");
                    case FOLT -> List.of("and(fole(a, b), fune(a, b))");
                    case FORD -> List.of("and(foeq(a, a), foeq(b, b))");
                    default -> List.<String>of();
                });
        formulas.add(op.swapped() + "(b, a)");
        formulas.add("xor(" + op.negated() + "(a, b), TRUE)");
        formulas.add("select(" + op + "(a, b), TRUE, 0)");
        formulas.add(op + "(sext(a), sext(b))");
        formulas.add(op + "(fpext(a), fpext(b))");
        return formulas;
    }

    /** The condition {@code a} is 0 or 1 for a select, and a mask for a blend. */
    private static List<String> choice(Op op, ValueType type) {
        if (op == Op.SELECT && type.isVector()) {
            return List.of("blend(bitcast.I(splat.v4i32(neg(a))), b, c)");
        }
        if (type.isFloat()) {
            String condition = op == Op.SELECT ? "ne(a, 0)" : "a";
            return List.of("bitcast.T(" + op + "(" + condition + ", bitcast.I(b), bitcast.I(c)))");
        }
        String mask = op == Op.BLEND ? "a" : type == ValueType.I64 ? "neg(sext(a))" : "neg(a)";
        return List.of("xor(and(xor(b, c), " + mask + "), c)");
    }

    private static List<String> floating(Op op) {
        return switch (op) {
            case FSUB -> List.of("fadd(a, fneg(b))");
            case FNEG -> List.of("bitcast.T(xor(bitcast.I(a), SIGN))");
            case FABS -> List.of("bitcast.T(and(bitcast.I(a), MAGNITUDE))");
            case FCOPYSIGN -> List.of("bitcast.T(or(and(bitcast.I(a), MAGNITUDE), and(bitcast.I(b), SIGN)))");
            case FMINNUM -> List.of("select(funo(a, a), b, select(folt(b, a), b, a))");
            case FMAXNUM -> List.of("select(funo(a, a), b, select(fogt(b, a), b, a))");
            case FMINIMUM -> extremum("folt", "or");
            case FMAXIMUM -> extremum("fogt", "and");
            case FTRUNC -> List.of("select(folt(fabs(a), WHOLE), fcopysign(sitofp.T(fptosi.I(a)), a), a)");
            case FFLOOR -> List.of("t = ftrunc(a); select(fogt(t, a), fadd(t, -1.0), t)");
            case FCEIL -> List.of("t = ftrunc(a); select(folt(t, a), fadd(t, 1.0), t)");
            case FROUND -> List.of("ftrunc(fadd(a, fcopysign(NEARLY_HALF, a)))");
            case FROUNDEVEN -> List.of("frint(a)");
            case FRINT ->
                List.of("w = fcopysign(WHOLE, a); select(folt(fabs(a), WHOLE), fcopysign(fsub(fadd(a, w), w), a), a)");
            default -> List.of();
        };
    }

    /** Equal operands differ at most in the sign of zero, which {@code signs} chooses. */
    private static List<String> extremum(String wins, String signs) {
        String choice = "select(funo(a, b), fadd(a, b), select(foeq(a, b), z, select(" + wins + "(a, b), a, b)))";
        return List.of(
                "z = bitcast.T(" + signs + "(bitcast.I(a), bitcast.I(b))); " + choice,
                "z = select(" + wins + "(fcopysign(1.0, a), 0.0), a, b); " + choice);
    }

    /** Each half of an unsigned lane converts exactly, so only the sum rounds. A half of 32 bits fills a fraction. */
    private static String byHalves(ValueType type) {
        return type.laneBits() == Float.SIZE
                ? "fadd(fmul(sitofp.T(lshr(a, HALF)), 0x1p16), sitofp.T(and(a, LOW)))"
                : "h = fsub(bitcast.T(or(lshr(a, HALF), 0x4530000000000000)), 0x1.00000001p84); "
                        + "fadd(h, bitcast.T(or(and(a, LOW), 0x4330000000000000)))";
    }

    private static List<String> conversion(Op op, ValueType type, ValueType source) {
        String limit = "0x1p" + (type.laneBits() - 1);
        return switch (op) {
            case SITOFP -> List.of("sitofp.T(sext(a))");
            case UITOFP ->
                type.isVector()
                        ? List.of(byHalves(type))
                        : List.of(
                                "sitofp.T(zext(a))",
                                source.laneBits() < type.laneBits()
                                        ? "fadd(sitofp.T(xor(a, SIGN)), 0x1p31)"
                                        : "h = sitofp.T(or(lshr(a, 1), and(a, 1))); select(slt(a, 0), fadd(h, h), sitofp.T(a))");
            case FPTOSI -> List.of("trunc(fptosi.i64(a))", "fptosi.T(fpext(a))");
            case FPTOUI ->
                List.of(
                        "trunc(fptosi.i64(a))",
                        "select(folt(a, " + limit + "), fptosi.T(a), xor(fptosi.T(fsub(a, " + limit + ")), SIGN))");
            default -> List.of();
        };
    }
}
