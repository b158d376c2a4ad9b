package dev.inlay.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A convention, and the tail calls that depend on it, are checked when the target is built. */
class ConventionChecksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            Gpr a              # a tail call runs after the epilogue, so mark 'a' @Fixed
            @Fixed("r4") Gpr a # r4 is in the convention's 'preserved'; mark 'a' @Fixed
            @Fixed("r1") Gpr a # r1 is in the convention's 'arguments'; mark 'a' @Fixed
            """)
    void anIndirectTailCallNeedsARegisterOfItsOwn(String callee, String message) {
        String record =
                "@Instruction(means = \"tail_call(a)\", asm = \"leave {a}\", bits = \"11101 {a}\") record Leave("
                        + callee + ") {}";
        assertRefused(
                Sources.TOY.replace("record Abi() {}", "record Abi() {} " + record), "register] " + message, "Leave(");
    }

    @Test
    void onlyOtherConventionsTakeTheirRegistersFromC() {
        assertRefused(
                Sources.TOY.replace("arguments = \"r0..r2\", ", ""),
                "declaration] the convention c must state its 'arguments'",
                "@Convention");
    }

    private static void assertRefused(String source, String message, String place) {
        var compilation = Sources.compile(source, "-proc:only");
        assertThat(compilation)
                .hadErrorContaining("[inlay:" + message)
                .inFile(compilation.sourceFiles().get(0))
                .onLineContaining(place);
    }
}
