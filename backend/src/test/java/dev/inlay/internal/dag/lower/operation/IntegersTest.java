package dev.inlay.internal.dag.lower.operation;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.model.Bits;
import dev.inlay.internal.model.Model;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares integer operations at many widths with arithmetic on unbounded integers. */
class IntegersTest {
    private static final int[] WIDTHS = {1, 2, 8, 16, 17, 32, 33, 48, 64, 65, 128, 200};
    private static final int SAMPLES = 40;

    /** Operands of one width, unsigned and signed. */
    private record Operands(int bits, BigInteger a, BigInteger b, BigInteger c) {
        BigInteger x() {
            return Bits.signed(a, bits);
        }

        BigInteger y() {
            return Bits.signed(b, bits);
        }
    }

    private final Random random = new Random(7);

    static Stream<Arguments> targets() {
        return Stream.of(Model.SCALAR, Model.SMALL)
                .flatMap(model -> IntStream.of(WIDTHS).mapToObj(bits -> Arguments.of(model, bits)));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void arithmetic(Model model, int bits) {
        check(model, bits, "%r = add T %a, %b", v -> v.a.add(v.b));
        check(model, bits, "%r = sub T %a, %b", v -> v.a.subtract(v.b));
        check(model, bits, "%r = mul T %a, %b", v -> v.a.multiply(v.b));
        check(model, bits, "%r = xor T %a, %b", v -> v.a.xor(v.b));
        check(model, bits, "%r = udiv T %a, %b", v -> v.b.signum() == 0 ? null : v.a.divide(v.b));
        check(model, bits, "%r = urem T %a, %b", v -> v.b.signum() == 0 ? null : v.a.mod(v.b));
        check(model, bits, "%r = sdiv T %a, %b", v -> divides(v) ? v.x().divide(v.y()) : null);
        check(model, bits, "%r = srem T %a, %b", v -> divides(v) ? v.x().remainder(v.y()) : null);
        check(model, bits, "%r = call T @llvm.abs(T %a, i1 false)", v -> v.x().abs());
        check(model, bits, "%r = call T @llvm.smin(T %a, T %b)", v -> v.x().min(v.y()));
        check(model, bits, "%r = call T @llvm.umax(T %a, T %b)", v -> v.a.max(v.b));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void shifts(Model model, int bits) {
        for (String count : List.of("urem T %b, " + bits, "add T 0, " + bits / 2, "add T 0, " + (bits - 1))) {
            ToIntFunction<Operands> n = v -> count.startsWith("add")
                    ? Integer.parseInt(count.substring(count.lastIndexOf(' ') + 1))
                    : v.b.mod(BigInteger.valueOf(bits)).intValue();
            String start = "%n = " + count + "\n%r = ";
            check(model, bits, start + "shl T %a, %n", v -> v.a.shiftLeft(n.applyAsInt(v)));
            check(model, bits, start + "lshr T %a, %n", v -> v.a.shiftRight(n.applyAsInt(v)));
            check(model, bits, start + "ashr T %a, %n", v -> v.x().shiftRight(n.applyAsInt(v)));
            String funnel = "(T %a, T %c, T " + (count.startsWith("add") ? "%n)" : "%b)");
            check(
                    model,
                    bits,
                    start + "call T @llvm.fshl" + funnel,
                    v -> v.a.shiftLeft(bits).or(v.c).shiftRight(bits - n.applyAsInt(v)));
            check(
                    model,
                    bits,
                    start + "call T @llvm.fshr" + funnel,
                    v -> v.a.shiftLeft(bits).or(v.c).shiftRight(n.applyAsInt(v)));
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void comparisons(Model model, int bits) {
        Map<String, IntPredicate> orders =
                Map.of("lt", n -> n < 0, "le", n -> n <= 0, "gt", n -> n > 0, "ge", n -> n >= 0);
        for (String right : List.of("%b", "0", "-1")) {
            Function<Operands, BigInteger> y =
                    v -> right.equals("%b") ? v.y() : Bits.signed(Bits.cut(new BigInteger(right), bits), bits);
            String rest = " T %a, " + right + "\n%r = select i1 %t, T %c, T 0";
            check(model, bits, "%t = icmp eq" + rest, v -> v.c.multiply(Bits.of(v.x().equals(y.apply(v)))));
            new TreeMap<>(orders).forEach((name, holds) -> {
                check(
                        model,
                        bits,
                        "%t = icmp s" + name + rest,
                        v -> v.c.multiply(Bits.of(holds.test(v.x().compareTo(y.apply(v))))));
                check(
                        model,
                        bits,
                        "%t = icmp u" + name + rest,
                        v -> v.c.multiply(Bits.of(holds.test(v.a.compareTo(Bits.cut(y.apply(v), bits))))));
            });
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void bitCounts(Model model, int bits) {
        check(model, bits, "%r = call T @llvm.ctpop(T %a)", v -> BigInteger.valueOf(v.a.bitCount()));
        check(model, bits, "%r = call T @llvm.ctlz(T %a, i1 false)", v -> BigInteger.valueOf(bits - v.a.bitLength()));
        check(
                model,
                bits,
                "%r = call T @llvm.cttz(T %a, i1 false)",
                v -> BigInteger.valueOf(v.a.setBit(bits).getLowestSetBit()));
        check(model, bits, "%r = call T @llvm.bitreverse(T %a)", v -> reversed(v, 1));
        if (bits % 16 == 0) {
            check(model, bits, "%r = call T @llvm.bswap(T %a)", v -> reversed(v, 8));
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void overflowAndSaturation(Model model, int bits) {
        Map<String, BinaryOperator<BigInteger>> operations =
                new TreeMap<>(Map.of("add", BigInteger::add, "sub", BigInteger::subtract, "mul", BigInteger::multiply));
        for (boolean signed : new boolean[] {false, true}) {
            operations.forEach((name, operation) -> {
                Function<Operands, BigInteger> exact =
                        v -> signed ? operation.apply(v.x(), v.y()) : operation.apply(v.a, v.b);
                Function<Operands, BigInteger> clamped = v -> Bits.clamp(exact.apply(v), bits, signed);
                String stem = " @llvm." + (signed ? "s" : "u") + name;
                String checked = "%p = call {T, i1}" + stem + ".with.overflow(T %a, T %b)\n"
                        + "%v = extractvalue {T, i1} %p, 0\n%o = extractvalue {T, i1} %p, 1\n%r = select i1 %o, T %c, T %v";
                check(model, bits, checked, v -> exact.apply(v).equals(clamped.apply(v)) ? exact.apply(v) : v.c);
                if (name.equals("mul")) {
                    check(
                            model,
                            bits,
                            "%r = call T" + stem + ".fix.sat(T %a, T %b, i32 " + bits / 2 + ")",
                            v -> Bits.clamp(exact.apply(v).shiftRight(bits / 2), bits, signed));
                } else {
                    check(model, bits, "%r = call T" + stem + ".sat(T %a, T %b)", clamped);
                }
            });
        }
    }

    @Test
    void exactDivisionIsAProduct() {
        Program program =
                Program.computing(Model.SCALAR, "%r = sdiv exact i64 %a, -24", Shaped.integer(64), Shaped.integer(64));
        program.check(BigInteger.valueOf(-1001), BigInteger.valueOf(24 * 1001));
        assertEquals(0, program.count(Op.SDIV) + program.count(Op.MULHS));
    }

    @Test
    void aHugeProductIsALoop() {
        check(Model.SCALAR, 1500, "%r = mul T %a, %b", v -> v.a.multiply(v.b));
    }

    private static boolean divides(Operands v) {
        return v.b.signum() != 0 && v.x().divide(v.y()).bitLength() < v.bits;
    }

    private static BigInteger reversed(Operands v, int unit) {
        BigInteger result = BigInteger.ZERO;
        for (int done = 0; done < v.bits; done += unit) {
            result = result.shiftLeft(unit).or(Bits.cut(v.a.shiftRight(done), unit));
        }
        return result;
    }

    /** The meaning gives null for operands on which the instructions are undefined. */
    private void check(Model model, int bits, String instructions, Function<Operands, @Nullable BigInteger> meaning) {
        Shaped type = Shaped.integer(bits);
        Program program = Program.computing(model, type.in(instructions), type, type, type, type);
        for (int sample = 0; sample < (bits > 128 ? SAMPLES / 4 : SAMPLES); sample++) {
            Operands v =
                    new Operands(bits, Bits.sample(random, bits), Bits.sample(random, bits), Bits.sample(random, bits));
            BigInteger expected = meaning.apply(v);
            if (expected != null) {
                program.check(expected, v.a, v.b, v.c);
            }
        }
    }
}
