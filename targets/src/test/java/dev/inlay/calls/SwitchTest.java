package dev.inlay.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Platform;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random switches, tried at each case and on both sides of it. */
class SwitchTest {
    private static final int[] WIDTHS = {1, 3, 8, 16, 32, 32, 33, 64, 64, 100};
    private static final int SWITCHES = 120;
    private static final int DEFAULT = -1;

    private final Random random = new Random(20);
    private final StringBuilder functions = new StringBuilder();
    private final StringBuilder main = new StringBuilder();
    private final List<String> expected = new ArrayList<>();

    @ParameterizedTest
    @EnumSource
    void everyValueReachesItsCase(Platform platform, @TempDir Path folder) {
        for (int number = 0; number < SWITCHES; number++) {
            int bits = WIDTHS[number % WIDTHS.length];
            Map<BigInteger, Integer> cases = cases(bits);
            boolean exhaustive = random.nextInt(4) == 0;
            define(number, bits, cases, exhaustive);
            probe(number, bits, cases, exhaustive);
        }
        String ir = """
                @format = constant [7 x i8] c"%%d %%d\\0A\\00"
                declare i32 @printf(ptr, ...)
                %s
                define i32 @main() {
                %s
                ret i32 0
                }
                """.formatted(functions, main);
        assertThat(platform.compileAndRun(folder, platform.compiler(), ir)
                        .lines()
                        .toList())
                .isEqualTo(expected);
    }

    /** A few runs of close values, some of them at the ends of the signed and unsigned ranges. */
    private Map<BigInteger, Integer> cases(int bits) {
        Map<BigInteger, Integer> cases = new LinkedHashMap<>();
        int targets = 1 + random.nextInt(random.nextBoolean() ? 3 : 12);
        for (int run = random.nextInt(4); run >= 0; run--) {
            BigInteger key = switch (random.nextInt(4)) {
                case 0 -> BigInteger.valueOf(random.nextInt(20) - 15);
                case 1 -> BigInteger.valueOf(random.nextInt(40));
                case 2 -> BigInteger.ONE.shiftLeft(bits - 1).subtract(BigInteger.valueOf(random.nextInt(8)));
                default -> new BigInteger(bits, random);
            };
            int gap = 1 << random.nextInt(5);
            for (int count = random.nextInt(12); count >= 0; count--) {
                cases.put(cut(key, bits), random.nextInt(targets));
                key = key.add(BigInteger.valueOf(1L + random.nextInt(gap)));
            }
        }
        return cases;
    }

    private void define(int number, int bits, Map<BigInteger, Integer> cases, boolean exhaustive) {
        functions.append(
                "define void @s%d(i%d %%x) {\nentry:\nswitch i%2$d %%x, label %%other [\n".formatted(number, bits));
        cases.forEach((key, target) -> functions.append("i%d %d, label %%c%d\n".formatted(bits, key, target)));
        functions.append("]\nother:\n").append(exhaustive ? "unreachable\n" : "br label %end\n");
        Set<Integer> targets = new LinkedHashSet<>(cases.values());
        targets.forEach(target -> functions.append("c%d:\nbr label %%end\n".formatted(target)));
        functions.append("end:\n%r = phi i32 ").append(exhaustive ? "" : "[" + DEFAULT + ", %other], ");
        functions.append(targets.stream().map("[%d, %%c%1$d]"::formatted).collect(Collectors.joining(", ")));
        functions.append(
                "\ncall i32 (ptr, ...) @printf(ptr @format, i32 %d, i32 %%r)\nret void\n}\n".formatted(number));
    }

    private void probe(int number, int bits, Map<BigInteger, Integer> cases, boolean exhaustive) {
        Set<BigInteger> values = new LinkedHashSet<>(cases.keySet());
        for (BigInteger key : exhaustive ? Set.<BigInteger>of() : cases.keySet()) {
            values.add(cut(key.add(BigInteger.ONE), bits));
            values.add(cut(key.subtract(BigInteger.ONE), bits));
            values.add(key.flipBit(bits - 1));
        }
        for (BigInteger value : values) {
            main.append("call void @s%d(i%d %d)\n".formatted(number, bits, value));
            expected.add(number + " " + cases.getOrDefault(value, DEFAULT));
        }
    }

    private static BigInteger cut(BigInteger value, int bits) {
        return value.mod(BigInteger.ONE.shiftLeft(bits));
    }
}
