package dev.inlay.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a compiler takes from the program that embeds it: memory, stack and time. */
class ResourcesTest {
    /** Just within the limit on nesting. */
    private static final int DEEP = 250;

    private static String functions(int count) {
        return IntStream.range(0, count)
                .mapToObj("define i64 @f%d(i64 %%x) {\n  %%y = udiv i64 %%x, 1000003\n  ret i64 %%y\n}\n"::formatted)
                .collect(Collectors.joining());
    }

    private static String nest(String before, String core, String after) {
        return before.repeat(DEEP) + core + after.repeat(DEEP);
    }

    private static String chain(String link) {
        return IntStream.range(0, DEEP)
                .mapToObj(index -> link.formatted(index, index + 1))
                .collect(Collectors.joining());
    }

    static List<Named<String>> deepModules() {
        String type = nest("{ ", "i32", " }");
        String sum = nest("add (i64 ", "ptrtoint (ptr @g to i64)", ", i64 ptrtoint (ptr @g to i64))");
        String address = nest("getelementptr (i8, ptr ", "@g", ", i64 ptrtoint (ptr @g to i64))");
        StringBuilder value = new StringBuilder("i32 1");
        for (int depth = 1; depth <= DEEP; depth++) {
            value.insert(0, "{ ".repeat(depth) + "i32" + " }".repeat(depth) + " { ")
                    .append(" }");
        }
        String passed =
                "define %1$s @f(%1$s %%x, ptr %%p) {\n store %1$s %%x, ptr %%p\n %%y = load %1$s, ptr %%p\n ret %1$s %%y\n}";
        return List.of(
                Named.of("structures", passed.formatted(type)),
                Named.of("arrays", passed.formatted(nest("[1 x ", "i32", "]"))),
                Named.of(
                        "named types",
                        chain("%%t%d = type { %%t%d }\n") + "%t" + DEEP + " = type { i32 }\n"
                                + passed.formatted("%t0")),
                Named.of("an initialiser", "@g = global " + value),
                Named.of("an operand", "define void @f(ptr %p) {\n store " + value + ", ptr %p\n ret void\n}"),
                Named.of("sums", "@g = global i8 0\ndefine i64 @f() {\n ret i64 " + sum + "\n}"),
                Named.of("addresses", "@g = global i8 0\ndefine ptr @f() {\n ret ptr " + address + "\n}"),
                Named.of("aliases", chain("@a%d = alias i8, ptr @a%d\n") + "@a" + DEEP + " = global i8 0"),
                Named.of(
                        "metadata",
                        "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"deep\", " + nest("!{", "i32 1", "}") + "}"));
    }

    @ParameterizedTest
    @MethodSource("deepModules")
    void inputWithinTheLimitsCompilesOnASmallStack(String module) throws InterruptedException, ExecutionException {
        Inlay inlay = Inlay.builder().threads(1).build();
        FutureTask<Result> task = new FutureTask<>(() -> inlay.compile("deep.ll", module));
        new Thread(null, task, "small stack", 256 << 10).start();
        assertThat(task.get().diagnostics()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void anInterruptCancelsACompile(int threads) {
        Inlay inlay = Inlay.builder().threads(threads).build();
        String module = functions(3000);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> inlay.compile("m.ll", module)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).as("the interrupt is kept").isTrue();
        }
        assertThat(inlay.compile("m.ll", functions(2)).text()).contains("f1:");
    }

    @Test
    void aCompilerKeepsNothingOfALargeModule() {
        Inlay inlay = Inlay.builder().threads(1).output(Inlay.Output.OBJECT).build();
        WeakReference<byte[]> text = compile(inlay, functions(1) + ";".repeat(1 << 20));
        System.gc();
        assertThat(text.refersTo(null)).isTrue();
        assertThat(inlay.targets()).isNotEmpty();
    }

    @Test
    void aThreadKeepsNothingOfACompilerThatIsGone() {
        long before = usedAfterCompilers(5);
        assertThat(usedAfterCompilers(40) - before).isLessThan(40 * 100_000);
    }

    private static long usedAfterCompilers(int count) {
        for (int index = 0; index < count; index++) {
            compile(Inlay.builder().threads(1).output(Inlay.Output.OBJECT).build(), functions(1));
        }
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static WeakReference<byte[]> compile(Inlay inlay, String module) {
        byte[] text = module.getBytes(StandardCharsets.UTF_8);
        assertThat(inlay.compile("m.ll", text).diagnostics()).isEmpty();
        return new WeakReference<>(text);
    }
}
