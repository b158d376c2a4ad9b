package dev.inlay.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Extends the smallest description, from another package. */
class ExtensionTest {
    private static final String BASE =
            Sources.text("Mini").replace("record ", "public record ").replace("static void", "public static void");

    private static Compilation compile(String base, String extension, String records) {
        String source = """
                package maxi;
                import dev.inlay.dsl.*;
                import mini.Mini;
                @Extends(%s)
                @Isa(name = "maxi")
                record Maxi() { %s }
                """.formatted(extension, records);
        return Sources.compiler("-Ainlay.incomplete=warn")
                .compile(
                        JavaFileObjects.forSourceString("mini.Mini", base),
                        JavaFileObjects.forSourceString("maxi.Maxi", source));
    }

    private static String opcodes(Compilation compiled) throws IOException {
        assertThat(compiled).succeeded();
        return Sources.generated(compiled).get("MaxiOpcodesTable.java");
    }

    @Test
    void aRecordReplacesItsNamesakeAndTheOthersStay() throws IOException {
        Compilation compiled = compile(BASE, "Mini.class", """
                @Instruction(means = "d = add(a, c)", asm = "plus {d}, {a}, {c}", bits = "0010 {d} {a}; {c}")
                record AddConstant(@Def Mini.Gpr d, Mini.Gpr a, Mini.Tiny c) {}
                """);
        Assertions.assertThat(opcodes(compiled)).contains("plus", "extend").doesNotContain("addi");
        Assertions.assertThat(Sources.generated(compiled).get("MaxiExpressions.java"))
                .contains("import mini.Mini;", "Mini.escaped(");
    }

    @Test
    void whatNeedsAnOmittedTypeGoesWithIt() throws IOException {
        Compilation compiled = compile(BASE, "value = Mini.class, omits = \"Tiny\"", "");
        Assertions.assertThat(opcodes(compiled)).contains("extend").doesNotContain("addi");
        Assertions.assertThat(Sources.generated(compiled).get("MaxiMatchesTable.java"))
                .doesNotContain("SubtractConstant");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            String.class # # declaration] String has no @Isa to extend # @Extends
            Maxi.class # # declaration] a target cannot extend itself # @Extends
            value = Mini.class, omits = "Tinny" # # name] unknown type 'Tinny' # @Extends
            Mini.class # @Immediate(bits = 7) record Tiny(long value) {} # (in the inherited Mini.AddConstant) # record Maxi
            """)
    void aFaultIsReportedInTheExtension(String extension, String records, String message, String place) {
        Compilation compiled = compile(BASE, extension, records == null ? "" : records);
        assertThat(compiled)
                .hadErrorContaining(message)
                .inFile(compiled.sourceFiles().get(1))
                .onLineContaining(place);
    }

    @Test
    void theBaseMustBePublic() {
        Compilation compiled = compile(BASE.replace("public static", "static"), "Mini.class", "");
        assertThat(compiled)
                .hadErrorContaining("cannot be extended, since Mini.escaped is not public")
                .inFile(compiled.sourceFiles().get(1))
                .onLineContaining("@Extends");
    }

    @Test
    void aTargetWithoutABaseStatesAllItsEssentials() {
        Compilation compiled = Sources.compile(Sources.TOY.replace("pointerBits = 32,", ""), "-proc:only");
        assertThat(compiled)
                .hadErrorContaining("a target must state its 'pointerBits'")
                .inFile(compiled.sourceFiles().get(0))
                .onLineContaining("@Isa");
    }
}
