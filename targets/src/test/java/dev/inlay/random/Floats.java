package dev.inlay.random;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes operations on floats and vectors of them. Nothing that they give depends on which NaN a NaN is. */
final class Floats {
    private final Draft draft;

    Floats(Draft draft) {
        this.draft = draft;
    }

    Value any(Value a) {
        Type type = a.type();
        Value b = draft.operand(type);
        return switch (draft.random.nextInt(10)) {
            case 0 -> call(draft.word("fabs sqrt floor ceil trunc rint round roundeven"), a);
            case 1 -> call(draft.word("minnum maxnum minimum maximum"), plain(a), plain(b));
            case 2 -> call("copysign", a, withoutNan(b));
            case 3 -> call("fma", a, b, draft.operand(type));
            case 4 -> draft.lanewise(type, "fneg " + a, x -> x[0].flipBit(type.bits() - 1), a);
            case 5 -> resize(a);
            case 6 -> toInteger(a);
            case 7 -> type.vectorLanes() == 0 ? inQuadruple(a, b) : a;
            default -> binary(draft.word("fadd fsub fmul fdiv fadd fsub fmul fdiv frem"), a, b);
        };
    }

    Value fromInteger(Value a) {
        Type from = a.type();
        Type to = draft.laneType(true).times(from.vectorLanes());
        boolean signed = draft.oneIn(2);
        return draft.lanewise(
                to,
                (signed ? "sitofp " : "uitofp ") + a + " to " + to,
                x -> {
                    BigInteger number = signed ? from.signed(x[0]) : x[0];
                    return to.fromDouble(to.bits() == Float.SIZE ? number.floatValue() : number.doubleValue());
                },
                a);
    }

    Value compare(String predicate, Value a, Value b) {
        Type type = a.type();
        return draft.lanewise(
                type.integers(1),
                "fcmp " + predicate + " " + a + ", " + b.name(),
                x -> Integers.truth(holds(predicate, type.toDouble(x[0]), type.toDouble(x[1]))),
                a,
                b);
    }

    /** A value whose bits are the same on every target. */
    Value withoutNan(Value a) {
        return a.type().floating() ? select(compare("ord", a, a), a, Value.splat(a.type(), 0)) : a;
    }

    Value select(Value condition, Value a, Value b) {
        String instruction = "select " + condition + ", " + a + ", " + b;
        return draft.lanewise(a.type(), instruction, x -> x[0].signum() != 0 ? x[1] : x[2], condition, a, b);
    }

    private static boolean holds(String predicate, double a, double b) {
        if (Double.isNaN(a) || Double.isNaN(b)) {
            return predicate.startsWith("u");
        }
        return predicate.equals("ord")
                || (!predicate.equals("uno") && Integers.holds(predicate.substring(1), a < b ? -1 : a > b ? 1 : 0));
    }

    /** Adding zero leaves neither a signalling NaN nor a negative zero. */
    private Value plain(Value a) {
        return binary("fadd", a, Value.splat(a.type(), 0));
    }

    private Value binary(String op, Value a, Value b) {
        return draft.lanewise(a.type(), op + " " + a + ", " + b.name(), x -> meaning(op, a.type(), x), a, b);
    }

    private Value call(String name, Value... arguments) {
        Type type = arguments[0].type();
        String op = name.startsWith("f") && !name.equals("floor") ? name : "f" + name;
        String call = draft.intrinsic(type, name + "." + type.suffix(), arguments);
        return draft.lanewise(type, call, x -> meaning(op, type, x), arguments);
    }

    private static BigInteger meaning(String op, Type type, BigInteger[] x) {
        ValueType held = type.bits() == Float.SIZE ? ValueType.F32 : ValueType.F64;
        long[] bits =
                Arrays.copyOf(Stream.of(x).mapToLong(BigInteger::longValue).toArray(), 3);
        return BigInteger.valueOf(
                Semantics.evaluate(Op.valueOf(op.toUpperCase(Locale.ROOT)), held, held, bits[0], bits[1], bits[2]));
    }

    /** The format is so wide that rounding twice gives what rounding once does. */
    private Value inQuadruple(Value a, Value b) {
        String op = draft.word("fadd fsub fmul fdiv");
        List<String> names = List.of(draft.name(), draft.name(), draft.name());
        draft.line(names.get(0) + " = fpext " + a + " to fp128");
        draft.line(names.get(1) + " = fpext " + b + " to fp128");
        draft.line(names.get(2) + " = " + op + " fp128 " + names.get(0) + ", " + names.get(1));
        return draft.lanewise(
                a.type(), "fptrunc fp128 " + names.get(2) + " to " + a.type(), x -> meaning(op, a.type(), x), a, b);
    }

    private Value resize(Value a) {
        Type from = a.type();
        boolean widens = from.bits() < Double.SIZE;
        Type to = new Type(true, widens ? Double.SIZE : Float.SIZE, from.vectorLanes());
        return draft.lanewise(
                to, (widens ? "fpext " : "fptrunc ") + a + " to " + to, x -> to.fromDouble(from.toDouble(x[0])), a);
    }

    private Value toInteger(Value a) {
        Type from = a.type();
        Type to = from.integers(draft.laneType(false).bits());
        boolean signed = draft.oneIn(2);
        String op = signed ? "fptosi" : "fptoui";
        Function<BigInteger[], BigInteger> meaning = x -> to.clamp(whole(from.toDouble(x[0])), signed);
        if (draft.oneIn(2)) {
            return draft.lanewise(
                    to, draft.intrinsic(to, op + ".sat." + to.suffix() + "." + from.suffix(), a), meaning, a);
        }
        Value number = signed ? a : call("fabs", a);
        BigInteger limit = from.fromDouble(Math.scalb(1.0, to.bits() - (signed ? 1 : 0)));
        Value fits = compare("olt", call("fabs", a), Value.constant(from, from.each(lane -> limit)));
        Value safe = select(fits, number, Value.splat(from, 0));
        return draft.lanewise(to, op + " " + safe + " to " + to, meaning, safe);
    }

    private static BigInteger whole(double value) {
        double finite = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value));
        return Double.isNaN(value) ? BigInteger.ZERO : new BigDecimal(finite).toBigInteger();
    }
}
