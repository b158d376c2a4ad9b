package dev.inlay.conventions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a convention asks for and cannot get is refused, by name and position. */
class ConventionRefusalsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            define void @f(<16 x i32> %x) {|ret void|}                                      # 1:13 # <16 x i32>
            define {i8, [2 x <64 x i1>]} @f() {|unreachable|}                               # 1:30 # <64 x i1>
            define void @f(ptr %g) {|call void %g(<8 x i64> undef)|ret void|}               # 2:1  # <8 x i64>
            define ptr @f() {|ret ptr @g|}|define internal <8 x i64> @g() {|unreachable|}   # 2:1  # <8 x i64>
            @t = global [1 x ptr] [ptr @g]|define internal <8 x i64> @g() {|unreachable|}   # 2:27 # <8 x i64>
            """)
    void refusesAnAvx512VectorThatAnotherModuleMayMeet(String lines, String position, String type) {
        String module = lines.replace('|', '\n');
        assertRefused(
                Platform.X86_64.compiler().features("+avx512f"),
                module,
                position + ": error: with +avx512f, passing " + type + " to or from another module is not supported");
        assertThat(Platform.X86_64
                        .compiler()
                        .features("+avx2")
                        .build()
                        .compile("test.ll", module)
                        .diagnostics())
                .isEmpty();
    }

    @Test
    void refusesAConventionThatTakesANeededFramePointer() {
        assertRefused(
                Platform.X86_64.compiler(),
                """
                define void @f(ptr %g) "frame-pointer"="non-leaf" {
                  call ghccc void %g()
                  ret void
                }
                """,
                "2:3: error: ghccc is not supported in a function that needs a frame pointer");
    }

    @Test
    void refusesAGuaranteedTailCallThatChangesAPreservedRegister() {
        assertRefused(
                Platform.X86_64.compiler(),
                """
                define preserve_mostcc void @f(i64 %n) {
                  musttail call preserve_mostcc void @f(i64 0)
                  ret void
                }
                """,
                "2:3: error: this tail call cannot be guaranteed: an argument would not outlive");
    }

    @Test
    void refusesAnAlignmentThatNoStackHas() {
        assertRefused(
                Platform.AARCH64.compiler(),
                """
                define void @f(ptr %g) {
                  call void %g(ptr byval(i8) align 2097152 %g)
                  ret void
                }
                """,
                "1:13: error: the stack can be aligned to at most 1048576 bytes, not 2097152");
    }

    private static void assertRefused(Inlay.Builder compiler, String module, String message) {
        assertThat(compiler.build().compile("test.ll", module).diagnostics())
                .singleElement()
                .asString()
                .startsWith("test.ll:" + message);
    }
}
