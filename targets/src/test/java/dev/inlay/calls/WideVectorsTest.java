package dev.inlay.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Platform;
import java.util.List;
import org.junit.jupiter.api.Test;

class WideVectorsTest {
    private static final String MODULE = """
            declare <16 x float> @sine(<16 x float>)
            define internal <16 x float> @own(<16 x float> %x) {
              ret <16 x float> %x
            }
            define void @direct(ptr %p) {
              %y = call <16 x float> @sine(<16 x float> zeroinitializer)
              ret void
            }
            define void @indirect(ptr %p) {
              call void %p(<16 x float> zeroinitializer)
              ret void
            }
            define void @visible(<16 x float> %x) {
              ret void
            }
            define void @inside() {
              %y = call <16 x float> @own(<16 x float> zeroinitializer)
              ret void
            }
            """;

    private static List<String> errors(String features) {
        return Platform.X86_64.compiler().features(features).build().compile("test.ll", MODULE).diagnostics().stream()
                .map(each -> each.toString().lines().findFirst().orElseThrow())
                .toList();
    }

    @Test
    void refusesAVectorOf512BitsWhereAvx512CodeCouldSeeIt() {
        String message = ": error: with +avx512f, passing <16 x float> to or from another module is not supported;"
                + " pass its address";

        assertThat(errors("+avx512vl"))
                .containsExactly("test.ll:6:3" + message, "test.ll:10:3" + message, "test.ll:13:13" + message);
        assertThat(errors("+avx2")).isEmpty();
    }
}
