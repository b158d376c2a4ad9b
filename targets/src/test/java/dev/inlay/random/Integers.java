package dev.inlay.random;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes operations on integers and vectors of them. Operands that would make one undefined are avoided. */
final class Integers {
    private final Draft draft;

    Integers(Draft draft) {
        this.draft = draft;
    }

    Value any(Value a) {
        Type type = a.type();
        Value b = draft.operand(type);
        return switch (draft.random.nextInt(12)) {
            case 0, 1 -> binary(draft.word("shl lshr ashr"), a, below(b, type.bits()));
            case 2 -> type.bits() < 2 ? a : binary(draft.word("udiv urem sdiv srem"), a, divisor(b));
            case 3 -> call(draft.word("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat"), a, b);
            case 4 -> unary(a);
            case 5 -> call(draft.word("fshl fshr"), a, draft.oneIn(2) ? a : b, draft.operand(type));
            case 6 -> overflow(a, b);
            case 7, 8 -> resize(a, draft.laneType(false).bits(), draft.oneIn(2));
            case 9 -> widened(a, b);
            default -> binary(draft.word("add sub mul and or xor"), a, b);
        };
    }

    Value binary(String op, Value a, Value b) {
        Type type = a.type();
        String flags = switch (op) {
            case "add", "sub", "mul" ->
                draft.flag("nuw", x -> !overflows("u" + op, type, x), a, b)
                        + draft.flag("nsw", x -> !overflows("s" + op, type, x), a, b);
            case "or" -> draft.flag("disjoint", x -> x[0].and(x[1]).signum() == 0, a, b);
            case "udiv", "sdiv" ->
                draft.flag(
                        "exact", x -> meaning(op.replace("div", "rem"), type, x).signum() == 0, a, b);
            default -> "";
        };
        return draft.lanewise(type, op + flags + " " + a + ", " + b.name(), x -> meaning(op, type, x), a, b);
    }

    private static boolean overflows(String op, Type type, BigInteger[] x) {
        return !type.clamp(meaning(op, type, x), op.startsWith("s")).equals(meaning(op, type, x));
    }

    /** Brings every lane below a limit, unless all are so already. */
    Value below(Value value, int limit) {
        Type type = value.type();
        if (!value.lanes().isEmpty()) {
            return Value.constant(
                    type, type.each(lane -> value.lanes().get(lane).mod(BigInteger.valueOf(limit))));
        }
        return Integer.bitCount(limit) == 1
                ? binary("and", value, Value.splat(type, limit - 1))
                : binary("urem", value, Value.splat(type, limit));
    }

    Value resize(Value a, int bits, boolean signed) {
        Type from = a.type();
        Type to = from.integers(bits);
        if (bits == from.bits()) {
            return a;
        }
        String op = bits < from.bits()
                ? "trunc" + draft.flag("nuw", x -> x[0].bitLength() <= bits, a)
                        + draft.flag("nsw", x -> from.signed(x[0]).bitLength() < bits, a)
                : signed
                        ? "sext"
                        : "zext" + draft.flag("nneg", x -> from.signed(x[0]).signum() >= 0, a);
        return draft.lanewise(to, op + " " + a + " to " + to, x -> signed ? from.signed(x[0]) : x[0], a);
    }

    Value compare(String predicate, Value a, Value b) {
        Type type = a.type();
        return draft.lanewise(
                type.integers(1),
                "icmp " + predicate + " " + a + ", " + b.name(),
                x -> {
                    int order = predicate.startsWith("s")
                            ? type.signed(x[0]).compareTo(type.signed(x[1]))
                            : x[0].compareTo(x[1]);
                    return truth(holds(predicate.substring(predicate.length() - 2), order));
                },
                a,
                b);
    }

    static boolean holds(String relation, int order) {
        return switch (relation) {
            case "eq" -> order == 0;
            case "ne" -> order != 0;
            case "lt" -> order < 0;
            case "le" -> order <= 0;
            case "gt" -> order > 0;
            default -> order >= 0;
        };
    }

    static BigInteger truth(boolean holds) {
        return holds ? BigInteger.ONE : BigInteger.ZERO;
    }

    /** The result before it is cut to the type. */
    static BigInteger meaning(String op, Type type, BigInteger... x) {
        BigInteger a = op.startsWith("s") || op.equals("ashr") || op.equals("abs") ? type.signed(x[0]) : x[0];
        BigInteger b = x.length < 2 ? a : op.startsWith("s") && !op.equals("shl") ? type.signed(x[1]) : x[1];
        int bits = type.bits();
        return switch (op) {
            case "add", "sadd", "uadd" -> a.add(b);
            case "sub", "ssub", "usub" -> a.subtract(b);
            case "mul", "smul", "umul" -> a.multiply(b);
            case "and" -> a.and(b);
            case "or" -> a.or(b);
            case "xor" -> a.xor(b);
            case "shl" -> a.shiftLeft(b.intValue());
            case "lshr", "ashr" -> a.shiftRight(b.intValue());
            case "udiv", "sdiv" -> a.divide(b);
            case "urem", "srem" -> a.remainder(b);
            case "smin", "umin" -> a.min(b);
            case "smax", "umax" -> a.max(b);
            case "sadd.sat", "uadd.sat" -> type.clamp(a.add(b), op.startsWith("s"));
            case "ssub.sat", "usub.sat" -> type.clamp(a.subtract(b), op.startsWith("s"));
            case "fshl" ->
                a.shiftLeft(bits)
                        .or(b)
                        .shiftRight(bits - x[2].mod(BigInteger.valueOf(bits)).intValue());
            case "fshr" ->
                a.shiftLeft(bits)
                        .or(b)
                        .shiftRight(x[2].mod(BigInteger.valueOf(bits)).intValue());
            case "abs" -> a.abs();
            case "ctpop" -> BigInteger.valueOf(a.bitCount());
            case "ctlz" -> BigInteger.valueOf((long) bits - a.bitLength());
            case "cttz" -> BigInteger.valueOf(a.setBit(bits).getLowestSetBit());
            case "bswap" -> reversed(a, Type.I8.times(bits / Byte.SIZE));
            case "bitreverse" -> reversed(a, Type.I1.times(bits));
            default -> throw new IllegalArgumentException(op);
        };
    }

    private static BigInteger reversed(BigInteger value, Type digits) {
        List<BigInteger> lanes = new ArrayList<>(digits.split(value));
        Collections.reverse(lanes);
        return digits.join(lanes);
    }

    /** Widening sums and products, and their upper halves, have instructions of their own. */
    private Value widened(Value a, Value b) {
        int bits = a.type().bits();
        if (bits > Long.SIZE) {
            return a;
        }
        boolean signed = draft.oneIn(2);
        Value wide = binary(
                draft.word("add sub mul"), resize(a, 2 * bits, signed), resize(b, 2 * bits, signed != draft.oneIn(8)));
        Value shifted =
                binary(draft.word("lshr ashr"), wide, Value.splat(wide.type(), draft.pick(List.of(0, 1, bits))));
        return draft.oneIn(2) ? wide : resize(shifted, bits, false);
    }

    /** Makes a value neither 0 nor -1. */
    private Value divisor(Value value) {
        Type type = value.type();
        if (!value.lanes().isEmpty()
                && value.lanes().stream().allMatch(lane -> type.signed(lane).bitLength() > 0)) {
            return value;
        }
        return binary("or", binary("and", value, Value.splat(type, -2)), Value.splat(type, 2));
    }

    private Value unary(Value a) {
        if (draft.oneIn(2)) {
            return call(draft.word("abs ctlz cttz"), a, Value.splat(Type.I1, 0));
        }
        return call(draft.word(a.type().bits() % Short.SIZE == 0 ? "ctpop bitreverse bswap" : "ctpop bitreverse"), a);
    }

    private Value call(String op, Value... arguments) {
        Type type = arguments[0].type();
        String call = draft.intrinsic(type, op + "." + type.suffix(), arguments);
        return draft.lanewise(type, call, x -> meaning(op, type, x), arguments);
    }

    private Value overflow(Value a, Value b) {
        Type type = a.type();
        String op = draft.word("sadd uadd ssub usub smul umul");
        String pairType = "{ " + type + ", " + type.integers(1) + " }";
        String pair = draft.name();
        draft.line(pair + " = " + draft.intrinsic(pairType, op + ".with.overflow." + type.suffix(), a, b));
        String extract = "extractvalue " + pairType + " " + pair;
        draft.scope.add(draft.lanewise(type, extract + ", 0", x -> meaning(op, type, x), a, b));
        return draft.lanewise(type.integers(1), extract + ", 1", x -> truth(overflows(op, type, x)), a, b);
    }
}
