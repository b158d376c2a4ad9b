package dev.inlay.requests;

import static dev.inlay.testing.Platform.AARCH64;
import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlFlowProtectionTest {
    /** Takes each kind of indirect branch and exits with their sum. It needs no library, which might be unmarked. */
    private static final String BRANCHES = """
            @callee = global ptr @relay
            @last = global ptr @pick
            @label = global ptr blockaddress(@jump, %there)
            @sink = global i64 0

            define i64 @pick(i64 %x) noinline {
              switch i64 %x, label %e [ i64 0, label %a i64 1, label %b i64 2, label %c i64 3, label %d i64 4, label %f
                                        i64 5, label %g ]
            a: store volatile i64 1, ptr @sink
              ret i64 1
            b: store volatile i64 2, ptr @sink
              ret i64 2
            c: store volatile i64 3, ptr @sink
              ret i64 4
            d: ret i64 8
            f: br label %d
            g: store volatile i64 4, ptr @sink
              br label %e
            e: ret i64 0
            }
            define i64 @relay(i64 %x) noinline {
              %to = load volatile ptr, ptr @last
              %r = tail call i64 %to(i64 %x)
              ret i64 %r
            }
            define i64 @jump() noinline {
              %to = load volatile ptr, ptr @label
              indirectbr ptr %to, [label %here, label %there]
            here: ret i64 0
            there: ret i64 16
            }
            define void @_start() {
            entry:
              %first = call i64 @jump()
              br label %loop
            loop:
              %i = phi i64 [0, %entry], [%next, %loop]
              %sum = phi i64 [%first, %entry], [%more, %loop]
              %to = load volatile ptr, ptr @callee
              %r = call i64 %to(i64 %i)
              %more = add i64 %sum, %r
              %next = add i64 %i, 1
              %again = icmp ult i64 %next, 7
              br i1 %again, label %loop, label %done
            done:
              call void asm sideeffect "svc 0", "{x8},{x0}"(i64 93, i64 %more)
              unreachable
            }
            """;

    @TempDir
    Path folder;

    /** QEMU enforces the marks in a program that has the property. */
    @ParameterizedTest
    @CsvSource({"0, none", "2, none", "2, all", "2, non-leaf"})
    void everyIndirectBranchLandsOnAMark(int level, String signing) throws IOException {
        String text = AARCH64.compiler()
                .optimization(level)
                .moduleFlag("branch-target-enforcement", "2")
                .functionAttribute("sign-return-address", signing)
                .build()
                .compile("test.ll", BRANCHES)
                .text();
        assertThat(status(text)).isEqualTo(39);
        assertThat(status(text.replace("bti j", "nop"))).as("without the marks").isEqualTo(128 + 4);
    }

    @Test
    void marksFollowCallsThatReturnTwiceAndOpenLandingPads() {
        String text = X86_64.compiler()
                .moduleFlag("cf-protection-branch", "1")
                .build()
                .compile("test.ll", """
                declare i32 @setjmp() returns_twice
                declare i32 @personality(...)
                define void @unmarked() nocf_check { ret void }
                define void @f() personality ptr @personality {
                  call i32 @setjmp()
                  invoke void @unmarked() to label %done unwind label %pad
                done:
                  ret void
                pad:
                  %e = landingpad { ptr, i32 } cleanup
                  resume { ptr, i32 } %e
                }
                """)
                .text();
        assertThat(text.lines().map(String::strip).filter(line -> line.matches("endbr64|call.*|ret")))
                .containsExactly(
                        "ret",
                        "endbr64",
                        "call setjmp@PLT",
                        "endbr64",
                        "call unmarked@PLT",
                        "ret",
                        "endbr64",
                        "call _Unwind_Resume@PLT");
    }

    /** The program prints the first four bytes of a trampoline, and what a call through it gives. */
    @ParameterizedTest
    @CsvSource({"X86_64, cf-protection-branch, fa1e0ff3", "AARCH64, branch-target-enforcement, d503245f"})
    void aTrampolineStartsWithAMark(Platform platform, String flag, String mark) {
        String output = platform.compileAndRun(folder, platform.compiler().moduleFlag(flag, "1"), """
                @format = private constant [6 x i8] c"%x %d\\00"
                declare i32 @printf(ptr, ...)
                define internal i32 @inner(ptr nest %frame) {
                  %x = load i32, ptr %frame
                  ret i32 %x
                }
                define i32 @main() {
                  %frame = alloca i32
                  store i32 42, ptr %frame
                  %code = alloca [32 x i8], align 16
                  call void @llvm.init.trampoline(ptr %code, ptr @inner, ptr %frame)
                  %f = call ptr @llvm.adjust.trampoline(ptr %code)
                  %first = load volatile i32, ptr %f
                  %x = call i32 %f()
                  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %x)
                  ret i32 0
                }
                """);
        assertThat(output).isEqualTo(mark + " 42");
    }

    @ParameterizedTest
    @CsvSource({
        "X86_64, cf-protection-branch, cf-protection-return, 'x86 feature: IBT, SHSTK'",
        "AARCH64, branch-target-enforcement, sign-return-address, 'AArch64 feature: BTI, PAC'"
    })
    void theObjectSaysWhatItHas(Platform platform, String first, String second, String property) throws IOException {
        Inlay.Builder compiler = platform.compiler().output(Inlay.Output.OBJECT);
        Files.write(
                folder.resolve("plain.o"), compiler.build().compile("a.ll", "").bytes());
        compiler.moduleFlag(first, "1").moduleFlag(second, "1");
        Files.write(
                folder.resolve("marked.o"), compiler.build().compile("a.ll", "").bytes());
        assertThat(Tools.run(folder, "readelf", "-n", "marked.o")).contains(property);
        assertThat(Tools.run(folder, "readelf", "-n", "plain.o")).doesNotContain("feature");
    }

    private int status(String assembly) throws IOException {
        Files.writeString(folder.resolve("test.s"), assembly);
        Tools.run(folder, AARCH64.tool("gcc"), "-nostdlib", "-static", "test.s", "-o", "test");
        assumeTrue(Tools.has("qemu-aarch64"), "qemu-aarch64 is not installed");
        return Tools.attempt(folder, List.of("sh", "-c", "ulimit -c 0; qemu-aarch64 -cpu max ./test"))
                .status();
    }
}
