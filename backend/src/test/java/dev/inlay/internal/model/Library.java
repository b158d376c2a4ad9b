package dev.inlay.internal.model;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** The run-time routines that the tests reach, on the bits of their arguments. */
public final class Library {
    /** A routine, and how many parts each of its arguments has. */
    public record Call(String name, List<Integer> partCounts) {}

    private Library() {}

    static BigInteger run(String name, List<BigInteger> arguments, Interpreter machine) {
        BigInteger a = arguments.get(0);
        BigInteger b = arguments.get(Math.min(1, arguments.size() - 1));
        int bits = name.contains("ti") ? 128 : name.contains("si") ? 32 : 64;
        return switch (name) {
            case "__muldi3", "__mulsi3" -> a.multiply(b);
            case "__udivti3", "__udivdi3", "__udivsi3" -> a.divide(b);
            case "__umodti3", "__umoddi3", "__umodsi3" -> a.mod(b);
            case "__divti3", "__divdi3", "__divsi3" -> Bits.signed(a, bits).divide(Bits.signed(b, bits));
            case "__modti3", "__moddi3", "__modsi3" -> Bits.signed(a, bits).remainder(Bits.signed(b, bits));
            case "__addsf3" -> Bits.of(Bits.toFloat(a) + Bits.toFloat(b));
            case "__mulsf3" -> Bits.of(Bits.toFloat(a) * Bits.toFloat(b));
            case "__floatsisf" -> Bits.of(Bits.signed(a, bits).floatValue());
            case "__extendsfdf2" -> Bits.of((double) Bits.toFloat(a));
            case "__floatsidf", "__floatdidf", "__floattidf" ->
                Bits.of(Bits.signed(a, bits).doubleValue());
            case "__floatunsidf", "__floatundidf", "__floatuntidf" -> Bits.of(a.doubleValue());
            case "__fixdfsi", "__fixdfdi", "__fixdfti", "__fixunsdfsi", "__fixunsdfdi", "__fixunsdfti" ->
                Double.isFinite(Bits.toDouble(a)) ? new BigDecimal(Bits.toDouble(a)).toBigInteger() : a;
            case "memcpy", "memmove" -> {
                System.arraycopy(
                        machine.memory,
                        b.intValue(),
                        machine.memory,
                        a.intValue(),
                        arguments.get(2).intValue());
                yield a;
            }
            case "memset" -> {
                Arrays.fill(
                        machine.memory,
                        a.intValue(),
                        a.intValue() + arguments.get(2).intValue(),
                        b.byteValue());
                yield a;
            }
            default -> math(name, arguments);
        };
    }

    private static BigInteger math(String name, List<BigInteger> arguments) {
        ValueType type = name.endsWith("f") ? ValueType.F32 : ValueType.F64;
        Op op = switch (name.replaceAll("f$", "")) {
            case "fmod" -> Op.FREM;
            case "fma" -> Op.FMA;
            case "sqrt" -> Op.FSQRT;
            case "copysign" -> Op.FCOPYSIGN;
            case "fmin" -> Op.FMINNUM;
            case "fmax" -> Op.FMAXNUM;
            case "floor" -> Op.FFLOOR;
            case "ceil" -> Op.FCEIL;
            case "trunc" -> Op.FTRUNC;
            case "rint" -> Op.FRINT;
            case "round" -> Op.FROUND;
            default -> throw new AssertionError("unexpected call of " + name);
        };
        long[] bits = Arrays.copyOf(
                arguments.stream().mapToLong(BigInteger::longValue).toArray(), 3);
        return BigInteger.valueOf(Semantics.evaluate(op, type, type, bits[0], bits[1], bits[2]));
    }
}
