package dev.inlay.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.inlay.api.Diagnostic;
import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import dev.inlay.testing.Platform;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InlayTest {
    /** Functions of many sizes, with loops, calls, pools and switches, and long enough to be given threads. */
    private static String module(int functions) {
        StringBuilder text = new StringBuilder("declare double @sink(double, i64)\n");
        for (int index = 0; index < functions; index++) {
            text.append("define double @f" + index + "(ptr %p, i64 %n) {\nentry:\n  switch i64 %n, label %loop [");
            for (int value = 0; value < index % 9; value++) {
                text.append(" i64 " + value * (index % 4 + 1) + ", label %done");
            }
            text.append(
                    " ]\nloop:\n  %i = phi i64 [ 0, %entry ], [ %next, %loop ]\n  %at = getelementptr double, ptr %p, i64 %i\n  %v0 = load double, ptr %at\n");
            int steps = 1 + index * 7 % 23;
            for (int step = 0; step < steps; step++) {
                text.append("  %s" + step + " = fmul double %v" + step + ", " + (index + step) + ".5\n");
                text.append("  %v" + (step + 1) + " = call double @sink(double %s" + step / 2 + ", i64 %i)\n");
            }
            text.append(
                    "  %next = add i64 %i, 1\n  %more = icmp ult i64 %next, %n\n  br i1 %more, label %loop, label %out\n");
            text.append("out:\n  ret double %v" + steps + "\ndone:\n  ret double 0.0\n}\n");
        }
        return text.toString();
    }

    @ParameterizedTest
    @EnumSource(Platform.class)
    void theOutputIsTheSameOnAnyNumberOfThreads(Platform platform) {
        String module = module(200);
        for (Inlay.Output output : Inlay.Output.values()) {
            Inlay.Builder builder = platform.compiler().output(output);
            byte[] alone = builder.threads(1).build().compile("m.ll", module).bytes();
            assertThat(builder.threads(5).build().compile("m.ll", module).bytes())
                    .isEqualTo(alone);
        }
    }

    @ParameterizedTest
    @EnumSource(Platform.class)
    void commentsNeedNoAssembler(Platform platform) {
        Inlay inlay =
                platform.compiler().output(Inlay.Output.OBJECT).toolPath("").build();
        String module = "define void @f(i64 %%n) {\n  call void asm sideeffect \"%s\", \"r\"(i64 %%n)\n  ret void\n}\n";
        assertThat(inlay.compile("m.ll", module.formatted("# holds $0\\0A  // and more"))
                        .bytes())
                .isEqualTo(inlay.compile("m.ll", module.formatted("")).bytes());
        assertThat(inlay.compile("m.ll", module.formatted("# first\\0A nop")).diagnostics())
                .singleElement()
                .asString()
                .contains("needs an assembler");
    }

    @Test
    void threadsShareOneCompiler() {
        Inlay shared = Inlay.builder().build();
        List<String> together = IntStream.range(0, 24)
                .parallel()
                .mapToObj(size -> shared.compile("m.ll", module(size)).text())
                .toList();
        for (int size = 0; size < together.size(); size++) {
            assertThat(together.get(size))
                    .isEqualTo(Inlay.builder()
                            .build()
                            .compile("m.ll", module(size))
                            .text());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theFirstErrorsComeInSourceOrder(int threads) {
        String module = module(200)
                .replace("  ret double %v7\n", "  ret double %absent\n")
                .replace("  ret double %v8\n", "  ret float %v8\n");
        List<String> lines = module.lines().toList();
        List<Integer> faulty = IntStream.range(0, lines.size())
                .filter(line -> lines.get(line).matches(".*(absent|ret float).*"))
                .mapToObj(line -> line + 1)
                .toList();

        Result result = Inlay.builder().threads(threads).build().compile("m.ll", module);

        assertThat(result.succeeded()).isFalse();
        assertThat(result.diagnostics())
                .filteredOn(each -> each.severity() == Diagnostic.Severity.ERROR)
                .extracting(Diagnostic::line)
                .isEqualTo(faulty.subList(0, 10));
        assertThatIllegalStateException().isThrownBy(result::bytes).withMessageStartingWith("m.ll:" + faulty.get(0));
    }

    @Test
    void aCompilerWorksOnAfterAnError() {
        Inlay inlay = Inlay.builder().build();
        String before = inlay.compile("m.ll", module(3)).text();
        assertThat(inlay.compile(
                                "bad.ll",
                                "define void @f() {\n  call void @llvm.frob()\n  ret void\n}\ndeclare void @llvm.frob()")
                        .succeeded())
                .isFalse();
        assertThat(inlay.compile("m.ll", module(3)).text()).isEqualTo(before);
    }

    @Test
    void aLongLineIsCutAroundTheCaretAndControlCharactersAreShownHarmlessly() {
        String line = "@\"é\033" + "x".repeat(300) + "\" = global i32 oops";
        Diagnostic error =
                Inlay.builder().build().compile("m.ll", line).diagnostics().get(0);
        assertThat(error.column()).isEqualTo(line.indexOf("oops") + 1);
        List<String> shown = error.toString().lines().toList();
        assertThat(shown.get(1)).startsWith("...x").hasSizeLessThan(100);
        assertThat(shown.get(2).indexOf('^')).isEqualTo(shown.get(1).indexOf("oops"));

        assertThat(Inlay.builder()
                        .build()
                        .compile("m.ll", "oops ; \033[2J")
                        .diagnostics()
                        .get(0)
                        .toString())
                .contains("?[2J")
                .doesNotContain("\033");
    }
}
