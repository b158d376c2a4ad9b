package dev.inlay.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RunCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Platform.class)
    void passesInputOutputAndStatusThrough(Platform platform) throws IOException {
        Command command = run(platform.target(), "abc", """
                @format = constant [57 x i8] c"%5s|%-4d|%#llx|%c|%.2f|%e|%g|%08.3f|%*u|%.0f|%hhd|%%|%g\\0A\\00"
                @calls = thread_local global i32 41
                declare i64 @read(i32, ptr, i64)
                declare ptr @calloc(i64, i64)
                declare i32 @printf(ptr, ...)
                define i32 @main() {
                  %text = call ptr @calloc(i64 8, i64 1)
                  call i64 @read(i32 0, ptr %text, i64 7)
                  call i32 (ptr, ...) @printf(ptr @format, ptr %text, i32 -7, i64 -1, i32 65, double 2.675, double 12345.678,
                      double 0.00001, double -1.5, i32 3, i32 9, double 2.5, i32 511, double 100000.0)
                  %old = load i32, ptr @calls
                  %status = add i32 %old, 1
                  ret i32 %status
                }
                """);
        assertThat(command.err()).isEmpty();
        assertThat(command.out())
                .isEqualTo("  abc|-7  |0xffffffffffffffff|A|2.67|1.234568e+04|1e-05|-001.500|  9|2|-1|%|100000\n");
        assertThat(command.status()).isEqualTo(42);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            store volatile i32 1, ptr null     | a store of 4 bytes at 0x0, which is outside the program's memory | main: sw
            store volatile i8 1, ptr @constant | which is read-only                                               | main.*: sb
            call i32 @main()                   | which is below the stack, which has overflowed                   | main.*: sd
            call void @constant()              | where there is no code                                           | main.*: call constant
            call void @odd()                   | no record describes the bytes ff ff ff ff                        | odd
            call i64 @llvm.readcyclecounter()  | the record Cycles has no meaning to run                          | main: rdcycle
            call void @free(ptr @constant)     | is freed, and is no block from malloc                            | __inlay_host
            br label %spin  spin: br label %spin  never: | the limit of 1000000 steps is reached                  | main.*: j
            """)
    void saysWhyAndWhereItStopped(String body, String reason, String place) throws IOException {
        Command command = run("riscv64", "", """
                @constant = constant i8 0, align 2
                declare void @free(ptr)
                define void @odd() noinline prologue i32 -1 { ret void }
                define i32 @main() noinline {
                  %s
                  ret i32 0
                }
                """.formatted(body), "-max-steps=1000000", "-stack-size=4K");
        assertThat(command.status()).isEqualTo(134);
        assertThat(command.err())
                .startsWith("inlay: the program stopped: ")
                .contains(reason)
                .containsPattern("\n  at 0x\\w+ in " + place.replace("main:", "main.*:"));
    }

    @Test
    void mallocFailsAtTheLimitOnMemory() throws IOException {
        String ir = """
                declare ptr @malloc(i64)
                define i32 @main() {
                  %block = call ptr @malloc(i64 20000000)
                  %failed = icmp eq ptr %block, null
                  %status = zext i1 %failed to i32
                  ret i32 %status
                }
                """;
        assertThat(run("aarch64", "", ir, "-max-memory=16M").status()).isEqualTo(1);
        assertThat(run("aarch64", "", ir, "-max-memory=32M").status()).isZero();
    }

    @Test
    void tracesAndProfiles() throws IOException {
        Command command = run("riscv64", "", """
                @cell = global i32 6
                define i32 @main() {
                  %a = load volatile i32, ptr @cell
                  %b = mul i32 %a, %a
                  store volatile i32 %b, ptr @cell
                  ret i32 0
                }
                """, "--trace", "--profile");
        assertThat(command.err())
                .containsPattern("in main\\S*: mulw (\\w+), .* \\1=0x24\n")
                .containsPattern("sw .* \\[0x\\w+]=0x00000024\n")
                .containsPattern("\n +\\d+ +\\d+ +\\S+%  main\n")
                .containsPattern("\n +1 +3 +\\S+%  Alu\\(MUL, W\\)\n");
    }

    private Command run(String target, String input, String ir, String... flags) throws IOException {
        Path file = Files.writeString(folder.resolve("test.ll"), ir);
        return Command.runWithInput(
                input,
                Stream.concat(Stream.of("run", "-mtriple=" + target, file.toString()), Stream.of(flags))
                        .toArray(String[]::new));
    }
}
