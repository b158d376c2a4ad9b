package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks in SMT-LIB for inputs that refute a claim about integers. A vector stands for any one of its lanes, and an
 * operation that is not defined for its operands gives any value.
 */
final class SmtQuery {
    private final StringBuilder text = new StringBuilder();
    private final Map<Term, String> names = new HashMap<>();
    private final boolean bigEndian;
    /** Whether the terms being written are the expected ones, which are assumed to be defined. */
    private boolean assuming = true;

    private SmtQuery(boolean bigEndian) {
        this.bigEndian = bigEndian;
    }

    static boolean canState(Claim claim) {
        return !claim.equations().isEmpty()
                && claim.equations().stream()
                        .flatMap(each -> Stream.of(each.expected(), each.actual()))
                        .flatMap(term -> term.parts().stream())
                        .allMatch(SmtQuery::canState);
    }

    private static boolean canState(Term term) {
        Op op = term.op;
        boolean laneWise = (Semantics.describes(op) && op != Op.BITCAST) || op == Op.BLEND || op == Op.SPLAT;
        return !term.type.isFloat() && (laneWise || op.isLeaf() || (op.isLoad() && !term.type.isVector()));
    }

    /** The declarations and assertions. Each variable keeps its own name. */
    static String of(Claim claim, boolean bigEndian) {
        SmtQuery query = new SmtQuery(bigEndian);
        query.text.append("(declare-fun memory ((_ BitVec 64)) (_ BitVec 8))\n(declare-const symbol (_ BitVec 64))\n");
        claim.equations().forEach(each -> query.name(each.expected()));
        query.assuming = false;
        String differences = claim.equations().stream()
                .map(each -> call("distinct", query.name(each.expected()), query.name(each.actual())))
                .collect(Collectors.joining(" "));
        return query.text + call("assert", call("or", differences)) + "\n";
    }

    private String name(Term term) {
        String name = names.get(term);
        if (name != null) {
            return name;
        }
        List<String> operands = term.operands.stream().map(this::name).toList();
        name = term.isVariable() ? term.toString() : "t" + names.size();
        names.put(term, name);
        String sort = "(_ BitVec " + term.type.laneBits() + ")";
        if (term.isVariable()) {
            text.append(call("declare-const", name, sort)).append('\n');
            return name;
        }
        String[] abc = Arrays.copyOf(operands.toArray(String[]::new), 3);
        String value = value(term, abc[0], abc[1], abc[2]);
        String defined = defined(term, abc[0], abc[1]);
        if (!defined.isEmpty() && assuming) {
            text.append(call("assert", defined)).append('\n');
        } else if (!defined.isEmpty()) {
            text.append(call("declare-const", "any" + name, sort)).append('\n');
            value = call("ite", defined, value, "any" + name);
        }
        text.append(call("define-fun", name, "()", sort, value)).append('\n');
        return name;
    }

    /** The condition under which an operation is defined; empty if it always is. */
    private static String defined(Term term, String a, String b) {
        int width = term.type.laneBits();
        String zero = literal(0, width);
        String ones = literal(-1, width);
        return switch (term.op) {
            case UDIV, UREM -> call("distinct", b, zero);
            case SDIV, SREM -> {
                String least = literal(Semantics.least(term.type), width);
                yield call(
                        "and",
                        call("distinct", b, zero),
                        call("or", call("distinct", a, least), call("distinct", b, ones)));
            }
            case SHL, LSHR, ASHR -> call("bvult", b, literal(width, width));
            case CTLZ_NONZERO, CTTZ_NONZERO -> call("distinct", a, zero);
            case BLEND -> call("or", call("=", a, zero), call("=", a, ones));
            default -> "";
        };
    }

    private String value(Term term, String a, String b, String c) {
        int width = term.type.laneBits();
        if (term.op.isCompare()) {
            String truth = comparison(term.op, term.source().laneBits(), a, b);
            return call("ite", truth, literal(term.type.isVector() ? -1 : 1, width), literal(0, width));
        }
        if (term.op == Op.SHL && term.operand(1).isConstant()) {
            // As a product it takes part in the solver's algebra, which settles multiplications by constants at once.
            return call("bvmul", a, literal(1L << term.operand(1).number, width));
        }
        return switch (term.op) {
            case CONST -> literal(term.number, width);
            case SYMBOL, GOT -> bits("symbol", width - 1, 0);
            case ADD, SUB, MUL, SDIV, UDIV, SREM, UREM, AND, OR, XOR, SHL, LSHR, ASHR -> call("bv" + term.op, a, b);
            case MULHS, MULHU -> bits(widened("bvmul", term.op == Op.MULHS, width, a, b), 2 * width - 1, width);
            case ROTL -> rotation("bvshl", "bvlshr", width, a, b);
            case ROTR -> rotation("bvlshr", "bvshl", width, a, b);
            case SMIN, UMIN -> call("ite", call(term.op == Op.SMIN ? "bvslt" : "bvult", a, b), a, b);
            case SMAX, UMAX -> call("ite", call(term.op == Op.SMAX ? "bvslt" : "bvult", a, b), b, a);
            case ABS -> call("ite", call("bvslt", a, literal(0, width)), call("bvneg", a), a);
            case CTPOP -> joined("bvadd", width, bit -> extend(false, width - 1, bits(a, bit, bit)));
            case CTLZ, CTLZ_NONZERO -> zerosBefore(width, a, count -> width - 1 - count);
            case CTTZ, CTTZ_NONZERO -> zerosBefore(width, a, count -> count);
            case BSWAP -> joined("concat", width / Byte.SIZE, index -> bits(a, 8 * index + 7, 8 * index));
            case BITREVERSE -> joined("concat", width, bit -> bits(a, bit, bit));
            case SEXT8 -> extend(true, width - 8, bits(a, 7, 0));
            case SEXT16 -> extend(true, width - 16, bits(a, 15, 0));
            case SEXT, ZEXT -> extend(term.op == Op.SEXT, Integer.SIZE, a);
            case TRUNC, SPLAT -> bits(a, width - 1, 0);
            case SELECT, BLEND ->
                call("ite", call("=", a, literal(0, term.operand(0).type.laneBits())), c, b);
            default -> load(term, a);
        };
    }

    private String load(Term term, String address) {
        int bytes = term.accessBytes();
        String start = extend(false, Long.SIZE - term.operand(0).type.bits(), address);
        String value = joined(
                "concat",
                bytes,
                index -> call(
                        "memory", call("bvadd", start, literal(bigEndian ? index : bytes - 1 - index, Long.SIZE))));
        return extend(term.op == Op.SLOAD8 || term.op == Op.SLOAD16, term.type.bits() - Byte.SIZE * bytes, value);
    }

    private static String comparison(Op op, int width, String a, String b) {
        return switch (op) {
            case EQ -> call("=", a, b);
            case NE -> call("distinct", a, b);
            case SADDO, UADDO, SSUBO, SMULO, UMULO -> {
                boolean signed = op.name().startsWith("S");
                String function = "bv" + op.toString().substring(1, 4);
                yield call(
                        "distinct",
                        widened(function, signed, width, a, b),
                        extend(signed, width, call(function, a, b)));
            }
            default -> call("bv" + op, a, b);
        };
    }

    private static String rotation(String forward, String back, int width, String a, String count) {
        String mask = literal(width - 1, width);
        return call(
                "bvor",
                call(forward, a, call("bvand", count, mask)),
                call(back, a, call("bvand", call("bvneg", count), mask)));
    }

    private static String zerosBefore(int width, String a, IntUnaryOperator bitAfter) {
        String result = literal(width, width);
        for (int count = width - 1; count >= 0; count--) {
            int bit = bitAfter.applyAsInt(count);
            result = call("ite", call("=", bits(a, bit, bit), "#b1"), literal(count, width), result);
        }
        return result;
    }

    private static String widened(String function, boolean signed, int width, String a, String b) {
        return call(function, extend(signed, width, a), extend(signed, width, b));
    }

    private static String joined(String function, int count, IntFunction<String> piece) {
        return IntStream.range(0, count)
                .mapToObj(piece)
                .reduce((left, right) -> call(function, left, right))
                .orElseThrow();
    }

    private static String extend(boolean signed, int bits, String value) {
        return call("(_ " + (signed ? "sign" : "zero") + "_extend " + bits + ")", value);
    }

    private static String bits(String value, int high, int low) {
        return call("(_ extract " + high + " " + low + ")", value);
    }

    private static String literal(long value, int width) {
        return "(_ bv" + Long.toUnsignedString(value & (-1L >>> -width)) + " " + width + ")";
    }

    private static String call(String... words) {
        return "(" + String.join(" ", words) + ")";
    }
}
