package dev.inlay.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeveralResultsTest {
    private static final String STEPPING = """
            package toy;

            import dev.inlay.dsl.*;

            @Instruction(means = "d = load.i32(a); n = add.i32(a, 4)", asm = "x {d}, {n}, {a}", bits = "0x77; 00 {d} {a}; 00000 {n}")
            record Stepping(@Def Toy.Gpr d, @Def Toy.Gpr n, Toy.Gpr a) {}
            """;

    @Test
    void aRecordThatLoadsIsNotChosenForItsAdditionAlone(@TempDir Path report) throws IOException {
        assertThat(Sources.compiler("-Ainlay.report=" + report)
                        .compile(
                                JavaFileObjects.forSourceString("toy.Toy", Sources.TOY),
                                JavaFileObjects.forSourceString("toy.Stepping", STEPPING)))
                .succeeded();
        assertThat(Files.readAllLines(report.resolve("toy/matcher.txt")))
                .filteredOn(line -> line.contains("=> Stepping"))
                .isNotEmpty()
                .allMatch(line -> line.contains("d = load.i32(a)"));
    }
}
