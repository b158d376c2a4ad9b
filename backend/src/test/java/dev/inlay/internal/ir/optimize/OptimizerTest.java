package dev.inlay.internal.ir.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.print.IrPrinter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the cases of {@code optimizer/cases.ll}, each of which follows the file's opening declarations. The printed
 * {@code @f}, then the names of the globals that are left, must match each {@code has} and no {@code not}; and must stop
 * doing so without the pass that {@code needs} names.
 */
class OptimizerTest {
    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        try (InputStream file = getClass().getResourceAsStream("/optimizer/cases.ll")) {
            String[] parts = new String(file.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^;; ");
            return Stream.of(parts)
                    .skip(1)
                    .map(part ->
                            dynamicTest(part.lines().findFirst().orElseThrow(), () -> check(parts[0] + ";" + part)));
        }
    }

    @Test
    void inlinedCodeKeepsItsLocationAndItsChainOfCalls() {
        Optimized optimized = new Optimized("""
                define i32 @inner(i32 %x) { %y = mul i32 %x, %x, !dbg !3  ret i32 %y }
                define i32 @middle(i32 %x) { %y = call i32 @inner(i32 %x), !dbg !4  ret i32 %y }
                define i32 @f(i32 %x) { %y = call i32 @middle(i32 %x), !dbg !5  ret i32 %y }
                !llvm.dbg.cu = !{!0}
                !0 = distinct !DICompileUnit(file: !1)
                !1 = !DIFile(filename: "a.c", directory: "")
                !2 = distinct !DISubprogram(file: !1)
                !3 = !DILocation(line: 10, scope: !2)
                !4 = !DILocation(line: 20, scope: !2)
                !5 = !DILocation(line: 30, scope: !2)
                """, Set.of(), false);
        Body body = optimized.body();
        DebugInfo info = optimized.module.debugInfo();
        int product = body.debugLocation(body.first(Body.ENTRY));

        assertThat(info.location(product).line()).isEqualTo(10);
        assertThat(info.location(info.inlinedAt(product)).line()).isEqualTo(30);
        assertThat(info.location(info.inlinedAt(info.beforeInlining(product))).line())
                .isEqualTo(20);
    }

    @Test
    void whatMustBeInlinedIsEvenIfTheInlinerIsSkipped() {
        String printed = print("""
                define available_externally i32 @must() alwaysinline { ret i32 1 }
                define i32 @may(i32 %x) { ret i32 %x }
                define i32 @f() { %x = call i32 @must()  %y = call i32 @may(i32 %x)  ret i32 %y }
                """, Set.of(Pass.INLINE));
        assertThat(printed).contains("call i32 @may(i32 1)").doesNotContain("call i32 @must");
    }

    private static void check(String text) {
        String printed = print(text, Set.of());
        assertThat(Stream.concat(lines(text, "has"), lines(text, "not"))).isNotEmpty();
        assertThat(meets(text, printed))
                .withFailMessage("%s%ngave%n%s", text.substring(text.indexOf("\n\n")), printed)
                .isTrue();
        lines(text, "needs").forEach(name -> {
            Set<Pass> skipped = Stream.of(Pass.values())
                    .filter(pass -> pass.toString().equals(name))
                    .collect(Collectors.toSet());
            assertThat(meets(text, print(text, skipped)))
                    .as("it holds without %s", name)
                    .isFalse();
        });
    }

    private static String print(String text, Set<Pass> skipped) {
        Optimized optimized = new Optimized(text, skipped, text.contains("; polls"));
        return IrPrinter.print(optimized.body()) + "left: " + optimized.module.functions()
                + optimized.module.variables();
    }

    private static boolean meets(String text, String printed) {
        return lines(text, "has").allMatch(wanted -> finds(wanted, printed))
                && lines(text, "not").noneMatch(unwanted -> finds(unwanted, printed));
    }

    private static boolean finds(String pattern, String printed) {
        return Pattern.compile(pattern, Pattern.DOTALL).matcher(printed).find();
    }

    private static Stream<String> lines(String text, String key) {
        String prefix = "; " + key + ": ";
        return text.lines().filter(line -> line.startsWith(prefix)).map(line -> line.substring(prefix.length()));
    }
}
