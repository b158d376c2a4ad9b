package dev.inlay.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the guide to a new target in step with the examples that it quotes. */
class NewTargetGuideTest {
    private static final Path EXAMPLE = Tools.example("openrisc");
    private static final Path RISCV = EXAMPLE.resolve("../../targets/src/main/java/dev/inlay/targets/riscv");
    private static final Pattern SNIPPET = Pattern.compile("(?s)```(?:java|xml)\n(.*?)```");

    @Test
    void everyParagraphOfCodeIsInTheExample() throws IOException {
        StringBuilder example = new StringBuilder(Files.readString(EXAMPLE.resolve("pom.xml")));
        for (Path folder : List.of(EXAMPLE.resolve("src"), Tools.example("homebrew"), RISCV)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file :
                        files.filter(path -> path.toString().endsWith(".java")).toList()) {
                    example.append(Files.readString(file));
                }
            }
        }
        List<String> paragraphs = SNIPPET.matcher(Files.readString(EXAMPLE.resolve("../../docs/new-target.md")))
                .results()
                .flatMap(snippet -> Stream.of(snippet.group(1).split("\n\n")))
                .map(NewTargetGuideTest::unindented)
                .toList();

        assertThat(paragraphs)
                .isNotEmpty()
                .filteredOn(text -> !unindented(example.toString()).contains(text))
                .isEmpty();
    }

    private static String unindented(String text) {
        return text.lines().map(String::strip).collect(Collectors.joining("\n"));
    }
}
