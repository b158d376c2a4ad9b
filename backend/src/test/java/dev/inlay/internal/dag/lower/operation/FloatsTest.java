package dev.inlay.internal.dag.lower.operation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.internal.model.Bits;
import dev.inlay.internal.model.Model;
import dev.inlay.internal.support.CompileError;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the float operations that are done with integers against exact arithmetic. */
class FloatsTest {
    private static final int SAMPLES = 150;

    /** A format, with the meaning of its bits in units of {@code 2^-SCALE}. */
    private enum Format {
        HALF("half", 5, 10),
        BFLOAT("bfloat", 8, 7),
        FLOAT("float", 8, 23),
        DOUBLE("double", 11, 52),
        EXTENDED("x86_fp80", 15, 63),
        QUAD("fp128", 15, 112);

        static final int SCALE = 16500;

        final String keyword;
        final int exponentBits;
        final int fractionBits;

        Format(String keyword, int exponentBits, int fractionBits) {
            this.keyword = keyword;
            this.exponentBits = exponentBits;
            this.fractionBits = fractionBits;
        }

        Shaped type() {
            return new Shaped(keyword, 1 + exponentBits + fractionBits + (this == EXTENDED ? 1 : 0));
        }

        int bias() {
            return (1 << (exponentBits - 1)) - 1;
        }

        int top() {
            return 2 * bias() + 1;
        }

        BigInteger encode(boolean negative, int exponent, BigInteger fraction) {
            int head = this == EXTENDED ? 2 * exponent + Integer.signum(exponent) : exponent;
            BigInteger magnitude =
                    BigInteger.valueOf(head).shiftLeft(fractionBits).or(Bits.cut(fraction, fractionBits));
            return negative ? magnitude.setBit(type().bits() - 1) : magnitude;
        }

        boolean isNegative(BigInteger bits) {
            return bits.testBit(type().bits() - 1);
        }

        int exponent(BigInteger bits) {
            return bits.shiftRight(type().bits() - 1 - exponentBits).intValue() & top();
        }

        boolean isNaN(BigInteger bits) {
            return exponent(bits) == top() && Bits.cut(bits, fractionBits).signum() != 0;
        }

        /** Infinity counts as huge. */
        BigInteger value(BigInteger bits) {
            BigInteger digits =
                    Bits.cut(bits, fractionBits).or(Bits.of(exponent(bits) != 0).shiftLeft(fractionBits));
            int exponent = exponent(bits) == top() ? SCALE : Math.max(exponent(bits), 1) - bias() - fractionBits;
            return (isNegative(bits) ? digits.negate() : digits).shiftLeft(SCALE + exponent);
        }

        BigInteger nearest(boolean negative, BigInteger value) {
            int exponent = Math.max(1, value.abs().bitLength() - 1 - SCALE + bias());
            int dropped = SCALE + exponent - bias() - fractionBits;
            BigInteger digits = value.abs().shiftRight(dropped);
            int beyondHalf = Bits.cut(value.abs(), dropped).compareTo(Bits.power(dropped - 1));
            digits = digits.add(Bits.of(beyondHalf > 0 || (beyondHalf == 0 && digits.testBit(0))));
            exponent += digits.shiftRight(fractionBits).intValue() - 1;
            return exponent >= top() ? encode(negative, top(), BigInteger.ZERO) : encode(negative, exponent, digits);
        }

        BigInteger sample(Random random) {
            int[] exponents = {
                0, top(), random.nextInt(top()), bias() - 27 + random.nextInt(45), bias() + random.nextInt(300)
            };
            int exponent = Math.max(0, Math.min(top(), exponents[Math.min(random.nextInt(7), 3 + random.nextInt(2))]));
            return encode(random.nextBoolean(), exponent, Bits.sample(random, fractionBits));
        }
    }

    private final Random random = new Random(11);

    static Stream<Arguments> targets() {
        return Stream.of(Model.SCALAR, Model.SMALL, Model.SMALL_WITH_FLOATS)
                .flatMap(model -> Stream.of(Format.values()).map(format -> Arguments.of(model, format)));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void comparisons(Model model, Format format) {
        // A predicate's place has a bit each for equal, greater, less and unordered.
        List<String> predicates =
                List.of("false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true".split(" "));
        for (String predicate : predicates) {
            Shaped type = format.type();
            Program program = Program.computing(
                    model, type.in("%r = fcmp " + predicate + " T %a, %b"), Shaped.BOOLEAN, type, type);
            for (int sample = 0; sample < SAMPLES / 4; sample++) {
                BigInteger a = format.sample(random);
                BigInteger b = sample % 8 == 0 ? a : format.sample(random);
                int order = format.value(a).compareTo(format.value(b));
                int outcome = format.isNaN(a) || format.isNaN(b) ? 8 : order < 0 ? 4 : order > 0 ? 2 : 1;
                program.check(Bits.of((predicates.indexOf(predicate) & outcome) != 0), a, b);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void classes(Model model, Format format) {
        for (int round = 0; round < 20; round++) {
            int tests = round < 10 ? 1 << round : random.nextInt(1 << 10);
            String call = format.type().in("%r = call i1 @llvm.is.fpclass(T %a, i32 " + tests + ")");
            Program program = Program.computing(model, call, Shaped.BOOLEAN, format.type());
            for (int sample = 0; sample < SAMPLES / 4; sample++) {
                BigInteger a = format.sample(random);
                int size = format.exponent(a) == format.top()
                        ? 3
                        : format.exponent(a) > 0 ? 2 : format.value(a).abs().signum();
                int place = format.isNegative(a) ? 5 - size : 6 + size;
                place = !format.isNaN(a) ? place : a.testBit(format.fractionBits - 1) ? 1 : 0;
                program.check(Bits.of((tests >> place & 1) != 0), a);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void shortFormats(Model model, Format format) {
        for (Format narrow : List.of(Format.HALF, Format.BFLOAT)) {
            if (format.type().bits() > 16) {
                convert(model, "fptrunc", format, narrow);
            }
            if (format == Format.FLOAT || format == Format.DOUBLE) {
                convert(model, "fpext", narrow, format);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targets")
    void integers(Model model, Format format) {
        for (int bits : format == Format.DOUBLE ? new int[] {1, 8, 32, 40, 64, 128, 1100} : new int[] {129, 256}) {
            for (boolean signed : new boolean[] {false, true}) {
                Shaped integer = Shaped.integer(bits);
                String letter = signed ? "s" : "u";
                String widen = "%r = " + letter + "itofp " + integer.type() + " %a to T";
                String clamp = "%r = call " + integer.type() + " @llvm.fpto" + letter + "i.sat(T %a)";
                Program from = Program.computing(model, format.type().in(widen), format.type(), integer);
                Program to = Program.computing(model, format.type().in(clamp), integer, format.type());
                for (int sample = 0; sample < SAMPLES / 4; sample++) {
                    BigInteger a = Bits.sample(random, bits);
                    BigInteger value = signed ? Bits.signed(a, bits) : a;
                    from.check(format.nearest(value.signum() < 0, value.shiftLeft(Format.SCALE)), a);
                    BigInteger b = format.sample(random);
                    BigInteger whole = format.value(b).divide(Bits.power(Format.SCALE));
                    to.check(format.isNaN(b) ? BigInteger.ZERO : Bits.clamp(whole, bits, signed), b);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HALF", "BFLOAT"})
    void shortFmaRoundsOnce(Format format) {
        Shaped type = format.type();
        Program program = Program.computing(
                Model.SCALAR, type.in("%r = call T @llvm.fma(T %a, T %b, T %c)"), type, type, type, type);
        for (int sample = 0; sample < 10 * SAMPLES; sample++) {
            BigInteger[] v = {format.sample(random), format.sample(random), format.sample(random)};
            BigInteger exact = format.value(v[0])
                    .multiply(format.value(v[1]))
                    .shiftRight(Format.SCALE)
                    .add(format.value(v[2]));
            if (exact.signum() != 0 && Stream.of(v).allMatch(bits -> format.exponent(bits) != format.top())) {
                program.check(format.nearest(exact.signum() < 0, exact), v);
            }
        }
    }

    @Test
    void extendedArithmeticIsRefusedWithoutItsInstructions() {
        CompileError error =
                assertThrows(CompileError.class, () -> new Program(Model.SCALAR, "%r = fadd x86_fp80 undef, undef"));
        assertEquals("target SCALAR has no arithmetic on x86_fp80", error.getMessage());
        assertEquals("define void @f(ptr %in, ptr %out) {\n".length(), error.position());
    }

    private void convert(Model model, String opcode, Format from, Format to) {
        Program program = Program.computing(
                model, "%r = " + opcode + " " + from.keyword + " %a to " + to.keyword, to.type(), from.type());
        for (int sample = 0; sample < SAMPLES; sample++) {
            BigInteger a = from.sample(random);
            if (from.isNaN(a)) {
                assertTrue(to.isNaN(program.apply(a)));
            } else {
                program.check(to.nearest(from.isNegative(a), from.value(a)), a);
            }
        }
    }
}
