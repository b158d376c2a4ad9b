package dev.inlay.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Platform;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Branches forwards and backwards over bodies whose sizes lie on both sides of each form's reach. */
@Tag("long")
class BranchRangeTest {
    private static final String START = """
            @format = private constant [4 x i8] c"%d\\0A\\00"
            declare i32 @printf(ptr, ...)
            define i32 @main() {
              %cell = alloca i32
            """;

    private static final String LOOP = """
            define i32 @over%1$d(ptr %%cell, i32 %%rounds) noinline {
            entry:
              br label %%top
            top:
              %%left = phi i32 [ %%rounds, %%entry ], [ %%fewer, %%bottom ]
              %%bit = and i32 %%left, 1
              %%even = icmp eq i32 %%bit, 0
              br i1 %%even, label %%bottom, label %%body
            body:
            %2$s  br label %%bottom
            bottom:
              %%fewer = sub i32 %%left, 1
              %%done = icmp eq i32 %%fewer, 0
              br i1 %%done, label %%exit, label %%top
            exit:
              %%last = load i32, ptr %%cell
              ret i32 %%last
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Platform.class)
    void everyBranchReaches(Platform platform) {
        List<Integer> counts = IntStream.of(64, 128, 1024, 2048)
                .flatMap(edge -> IntStream.rangeClosed(edge - 6, edge + 1))
                .boxed()
                .toList();
        check(platform, counts);
    }

    @ParameterizedTest
    @EnumSource(names = {"AARCH64", "RISCV64"})
    void aBranchReachesOverMoreThanAMegabyte(Platform platform) {
        check(platform, List.of(platform == Platform.RISCV64 ? 530_000 : 265_000));
    }

    private void check(Platform platform, List<Integer> counts) {
        StringBuilder ir = new StringBuilder(START);
        for (int count : counts) {
            ir.append("%%r%1$d = call i32 @over%1$d(ptr %%cell, i32 4)\n".formatted(count));
            ir.append("call i32 (ptr, ...) @printf(ptr @format, i32 %%r%d)\n".formatted(count));
        }
        ir.append("ret i32 0\n}\n");
        for (int count : counts) {
            ir.append(LOOP.formatted(count, "store volatile i32 %left, ptr %cell\n".repeat(count)));
        }
        String printed = platform.compileAndRun(folder, platform.compiler().output(Inlay.Output.OBJECT), ir.toString());
        assertThat(printed).isEqualTo("1\n".repeat(counts.size()));
    }
}
