package dev.inlay.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Diagnostic;
import dev.inlay.testing.Platform;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnmetRequestsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "patchable-function-entry"="5"                | the attribute "patchable-function-entry"
            "instrument-function-entry-inlined"="mcount"  | the attribute "instrument-function-entry-inlined"
            "split-stack"                                 | the attribute "split-stack"
            "target-features"="+neon,+reserve-x20,+v8a"   | the feature +reserve-x20
            """)
    void refusesAnAttributeThatAsksForOtherCode(String attribute, String what) {
        assertThat(errors("\ndefine void @f() " + attribute + " { ret void }"))
                .singleElement()
                .asString()
                .startsWith("test.ll:2:")
                .contains("error: " + what + " is not supported");
    }

    @Test
    void refusesToSwitchOffWhatTheTargetAssumes() {
        String function = "define void @f() \"target-features\"=\"%s\" { ret void }";
        assertThat(errors(function.formatted("+v8a,-neon")))
                .singleElement()
                .asString()
                .startsWith("test.ll:1:13: error: the feature -neon is not supported: aarch64 needs it on");
        assertThat(errors(function.formatted("-neon,+neon,-sve"))).isEmpty();
    }

    @Test
    void refusesAWideVectorOnlyWhereAvxCodeWouldExpectIt() {
        String module = """
                declare <8 x float> @sine(<8 x float>)
                define <8 x float> @f(<8 x float> %x) {
                  %y = call <8 x float> @sine(<8 x float> %x)
                  ret <8 x float> %y
                }
                """;
        assertThat(Platform.X86_64
                        .compiler()
                        .features("+avx2")
                        .build()
                        .compile("test.ll", module)
                        .diagnostics())
                .singleElement()
                .asString()
                .startsWith(
                        "test.ll:3:3: error: with +avx, passing <8 x float> to or from another module is not supported");
        assertThat(Platform.X86_64.compiler().build().compile("test.ll", module).diagnostics())
                .isEmpty();
    }

    @Test
    void acceptsOneThatAsksForNothing() {
        assertThat(errors("""
                declare void @elsewhere() "split-stack"
                define void @f() "patchable-function-entry"="0" "zero-call-used-regs"="skip" "a-hint" { ret void }
                """)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            !"stack-protector-guard", !"global" | the module flag "stack-protector-guard"
            !"Code Model", i32 4                | the large code model
            """)
    void refusesSuchAModuleFlag(String flag, String what) {
        assertThat(errors("!llvm.module.flags = !{!0}\n!0 = !{i32 1, " + flag + "}"))
                .singleElement()
                .hasToString("test.ll: error: " + what + " is not supported");
    }

    private static List<Diagnostic> errors(String ir) {
        return Platform.AARCH64.compiler().build().compile("test.ll", ir).diagnostics();
    }
}
