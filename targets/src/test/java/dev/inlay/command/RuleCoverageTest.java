package dev.inlay.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleCoverageTest {
    private static final String IR = """
            define i64 @least(i64 %a, i64 %b, i64 %c, i64 %d) {
              %x = call i64 @llvm.smin.i64(i64 %a, i64 %b)
              %y = call i64 @llvm.smin.i64(i64 %x, i64 %c)
              %z = call i64 @llvm.smin.i64(i64 %y, i64 %d)
              ret i64 %z
            }
            define i128 @wide(i128 %a, i128 %b) {
              %q = sdiv i128 %a, %b
              %r = sdiv i128 %q, %b
              ret i128 %r
            }
            define <2 x i64> @lanes(<2 x i64> %a, <2 x i64> %b) {
              %sum = add <2 x i64> %a, %b
              ret <2 x i64> %sum
            }
            """;

    @TempDir
    Path folder;

    private List<String> coverage(String features) throws IOException {
        Path file = folder.resolve("coverage.txt");
        assertThat(Command.runWithInput(IR, "-mtriple=riscv64", "-mattr=" + features, "-rule-coverage=" + file)
                        .err())
                .isEmpty();
        return Files.readAllLines(file);
    }

    @Test
    void whatLacksARecordComesFirstAndTheMostUsedAtTheTop() throws IOException {
        List<String> lines = coverage("-zbb");
        assertThat(lines.get(0)).isEqualTo("3\texpansion: smin.i64");
        assertThat(lines).containsSubsequence("2\tlibrary call: __divti3", "1\tlane by lane: add <2 x i64>");
        assertThat(lines.stream().dropWhile(line -> line.contains(":")).map(line -> Long.valueOf(line.split("\t")[0])))
                .isSortedAccordingTo(Comparator.reverseOrder())
                .contains(0L, 2L);
    }

    @Test
    void aRecordTakesTheOperationOffTheList() throws IOException {
        assertThat(coverage("+zbb")).noneMatch(line -> line.contains("smin"));
    }
}
