package dev.inlay.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Platform;
import org.junit.jupiter.api.Test;

class WideVectorsTest {
    @Test
    void refusesAWideVectorOnlyWhereAvxCodeWouldExpectIt() {
        String module = """
                declare <8 x float> @sine(<8 x float>)
                define internal <8 x float> @f(<8 x float> %x) {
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
}
