package dev.inlay.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.processor.syntax.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the reference pages in step with the code. */
class ReferenceTest {
    private static String page(String name) throws IOException {
        Path docs = Files.isDirectory(Path.of("docs")) ? Path.of("docs") : Path.of("../docs");
        return Files.readString(docs.resolve(name));
    }

    @Test
    void everyOperationThatAPatternMayNameIsListed() throws IOException {
        assertThat(page("annotations.md"))
                .contains(Stream.of(Op.values())
                        .filter(op -> op.shape() != Shape.INTERNAL && op != Op.CONST)
                        .map(op -> "`" + op + "`" + (op.isOptional() ? "†" : ""))
                        .toList());
    }

    @Test
    void everyTagIsExplained() throws IOException {
        assertThat(page("checks.md"))
                .contains(Stream.of(Problem.Tag.values())
                        .map(tag -> "| `" + tag.name().toLowerCase(Locale.ROOT) + "` |")
                        .toList());
    }
}
