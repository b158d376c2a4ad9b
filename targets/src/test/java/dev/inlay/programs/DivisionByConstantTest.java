package dev.inlay.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Platform;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Divisions that become products give what a division by the same number, hidden in memory, does. */
class DivisionByConstantTest {
    private static final long[] DIVISORS = {3, 6, 7, 100, 257, 1_000_000_007, Integer.MAX_VALUE};
    private static final long[] LONG_DIVISORS = {1, 2, 1_000_000_000_000_000_000L, (1L << 62) + 1, Long.MAX_VALUE};

    /** Counts the values for which {@code %fast}, by the constant, and {@code %slow}, by the hidden number, differ. */
    private static final String CHECK = """
            @hidden{n} = global {t} {c}
            define i32 @check{n}(ptr %values, i32 %count) {
            entry:
              br label %loop
            loop:
              %index = phi i32 [ 0, %entry ], [ %next, %loop ]
              %wrong = phi i32 [ 0, %entry ], [ %more, %loop ]
              %place = getelementptr i128, ptr %values, i32 %index
              %x = load {t}, ptr %place
              %divisor = load volatile {t}, ptr @hidden{n}
              {body}
              %one = zext i1 %differ to i32
              %more = add i32 %wrong, %one
              %next = add i32 %index, 1
              %done = icmp eq i32 %next, %count
              br i1 %done, label %exit, label %loop
            exit:
              ret i32 %more
            }
            """;

    private static final String RESULTS = """
            %fast = {op} {t} %x, {c}
            %slow = {op} {t} %x, %divisor
            %differ = icmp ne {t} %fast, %slow
            """;

    private static final String DIVISIBILITY = """
            %rest = {op} {t} %x, {c}
            %fast = icmp eq {t} %rest, 0
            %other = {op} {t} %x, %divisor
            %slow = icmp eq {t} %other, 0
            %differ = xor i1 %fast, %slow
            """;

    private final StringBuilder module = new StringBuilder();
    private final StringBuilder calls = new StringBuilder();
    private final Random random = new Random(1);
    private int checks;

    /** Multiples of the divisor and their neighbours: near zero, near each end of the range, and anywhere. */
    private List<BigInteger> dividends(int bits, long divisor) {
        BigInteger step = BigInteger.valueOf(divisor);
        BigInteger half = BigInteger.ONE.shiftLeft(bits - 1);
        List<BigInteger> places = new ArrayList<>(List.of(BigInteger.ZERO, half, half.negate(), half.shiftLeft(1)));
        for (int count = 0; count < 20; count++) {
            places.add(new BigInteger(bits, random).subtract(half).shiftRight(count % 2 * random.nextInt(bits)));
        }
        List<BigInteger> values = new ArrayList<>();
        for (BigInteger place : places) {
            BigInteger multiple = place.subtract(place.remainder(step));
            for (long distance : new long[] {-divisor, -1, 0, 1, divisor, divisor / 2}) {
                values.add(multiple.add(BigInteger.valueOf(distance)).mod(half.shiftLeft(1)));
            }
        }
        return values;
    }

    private void add(String body, String op, int bits, long divisor) {
        List<BigInteger> values = dividends(bits, divisor);
        String number = Integer.toString(checks++);
        module.append(CHECK.replace("{body}", body)
                .replace("{op}", op)
                .replace("{t}", "i" + bits)
                .replace("{c}", Long.toString(divisor))
                .replace("{n}", number));
        module.append("@values%s = global [%d x i128] [%s]\n"
                .formatted(
                        number,
                        values.size(),
                        values.stream().map(each -> "i128 " + each).collect(Collectors.joining(", "))));
        calls.append("%%wrong%s = call i32 @check%1$s(ptr @values%1$s, i32 %d)\n".formatted(number, values.size()));
        calls.append("call i32 (ptr, ...) @printf(ptr @format, i32 %%wrong%s)\n".formatted(number));
    }

    @ParameterizedTest
    @EnumSource(Platform.class)
    void agreesWithDivision(Platform platform, @TempDir Path folder) throws IOException {
        for (long divisor : DIVISORS) {
            for (String op : List.of("urem", "srem")) {
                add(DIVISIBILITY, op, Integer.SIZE, divisor);
                add(DIVISIBILITY, op, Long.SIZE, divisor);
            }
        }
        for (long[] divisors : List.of(DIVISORS, LONG_DIVISORS)) {
            for (long divisor : divisors) {
                List.of("udiv", "urem", "sdiv", "srem").forEach(op -> add(RESULTS, op, 128, divisor));
            }
        }
        String program = module + "@format = constant [3 x i8] c\"%d\\00\"\ndeclare i32 @printf(ptr, ...)\n"
                + "define i32 @main() {\n" + calls + "ret i32 0\n}\n";

        assertThat(platform.compileAndRun(folder, platform.compiler().optimization(2), program))
                .isEqualTo("0".repeat(checks));
    }

    @Test
    void takesNeitherACallNorAQuotient() {
        String text = Platform.X86_64
                .compiler()
                .output(Inlay.Output.ASSEMBLY)
                .build()
                .compile("test.ll", """
                        define i128 @tenth(i128 %x) {
                          %quotient = sdiv i128 %x, 10
                          ret i128 %quotient
                        }
                        define i1 @isWeeks(i32 %x) {
                          %rest = urem i32 %x, 7
                          %none = icmp eq i32 %rest, 0
                          ret i1 %none
                        }
                        """)
                .text();

        assertThat(text).doesNotContain("__divti3").contains("imull $-1227133513");
    }
}
