package dev.inlay.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Result;
import dev.inlay.testing.Platform;
import java.util.stream.Collectors;

/**
 * One function's instructions, as a line that a test can match: {@code load r0; .L2: add r0, 1; branch .L2}. Each block
 * is labelled with its number, and alignment shows as {@code align}.
 */
final class Code {
    private static final String DECLARATIONS = """
            declare void @use(ptr)
            declare i64 @step(i64)
            """;

    private Code() {}

    static String optimized(Platform platform, String function) {
        return of(platform, 2, function);
    }

    /** At {@code -O0}, which shows what a test would see without the optimisation. */
    static String plain(Platform platform, String function) {
        return of(platform, 0, function);
    }

    private static String of(Platform platform, int level, String function) {
        Result result = platform.compiler().optimization(level).build().compile("f.ll", DECLARATIONS + function);
        assertThat(result.diagnostics()).isEmpty();
        return result.text()
                .lines()
                .map(line -> line.strip().replaceAll("\\s+", " ").replaceAll("\\.L\\d+_", ".L"))
                .dropWhile(line -> !line.equals(".L0:"))
                .skip(1)
                .map(line -> line.startsWith(".p2align") ? "align" : line)
                .filter(line -> line.matches("[a-z].*|\\.L\\d+:"))
                .collect(Collectors.joining("; "))
                .replace(":;", ":");
    }
}
