package dev.inlay.internal.lower.operation;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** The run-time routines that the tests reach, on the bits of their arguments. */
final class Library {
    /** A routine, and how many parts each of its arguments has. */
    record Call(String name, List<Integer> partCounts) {}

    private Library() {}

    static BigInteger run(String name, List<BigInteger> arguments, Interpreter machine) {
        BigInteger a = arguments.get(0);
        BigInteger b = arguments.get(Math.min(1, arguments.size() - 1));
        int bits = name.contains("ti") ? 128 : name.contains("si") ? 32 : 64;
        return switch (name) {
            case "__udivti3", "__udivdi3" -> a.divide(b);
            case "__umodti3", "__umoddi3" -> a.mod(b);
            case "__divti3", "__divdi3" -> Bits.signed(a, bits).divide(Bits.signed(b, bits));
            case "__modti3", "__moddi3" -> Bits.signed(a, bits).remainder(Bits.signed(b, bits));
            case "__addsf3" -> Bits.of(Bits.toFloat(a) + Bits.toFloat(b));
            case "__mulsf3" -> Bits.of(Bits.toFloat(a) * Bits.toFloat(b));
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
            default -> throw new AssertionError("unexpected call of " + name);
        };
    }
}
