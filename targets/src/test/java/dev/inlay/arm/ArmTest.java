package dev.inlay.arm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.TargetVerifier;
import dev.inlay.testing.Command;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArmTest {
    private static final String LINUX = "thumbv7-linux-gnueabihf";
    private static final String CLANG =
            "clang-22 --target=" + LINUX + " -mfpu=vfpv3-d16 -O2 -w -S -emit-llvm -o in.ll ";
    private static final String GCC = "arm-linux-gnueabihf-gcc -w ";

    @TempDir
    Path folder;

    @Tag("long")
    @ParameterizedTest
    @CsvSource({"asm, -O2, static", "obj, -O2, pic", "obj, -O0, static", "asm, -O2, shared", "obj, -O2, shared"})
    void callsAndIsCalledByGcc(String filetype, String level, String model) throws Exception {
        run(GCC + "-c -O1 -DSELF=left -DOTHER=right -o left.o " + resource("calls.c"));
        run(GCC + "-c -O1 -DSELF=right -DOTHER=left -o right.o " + resource("calls.c"));
        String expected = linkAndRun("left.o right.o " + resource("main.c"));

        boolean shared = model.equals("shared");
        run(CLANG + (shared ? "-fPIC -fno-semantic-interposition" : "-fPIE") + " -DSELF=left -DOTHER=right "
                + resource("calls.c"));
        String ours = compile(LINUX, filetype, level, "-relocation-model=" + (shared ? "pic" : model));
        if (shared) {
            run(GCC + "-shared -o libleft.so " + ours);
        }

        String inputs = shared ? "./libleft.so" : model.equals("pic") ? ours : "-no-pie " + ours;
        assertThat(linkAndRun("right.o " + resource("main.c") + " " + inputs))
                .hasLineCount(26)
                .isEqualTo(expected);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"asm", "obj"})
    void unwindsThroughTheIndex(String filetype) throws Exception {
        run(CLANG + "-std=c++14 " + resource("exceptions.cpp"));

        assertThat(linkAndRun(compile(LINUX, filetype, "-relocation-model=pic") + " -lstdc++"))
                .isEqualTo("cleanup 1.5\ncaught 4 with 7.5 10.5 3 6\nterminated\n");
    }

    @Tag("long")
    @Test
    void passesEveryCheck() {
        TargetVerifier.Report report = TargetVerifier.of("arm").verify();

        assertThat(report.failures()).isEmpty();
        assumeTrue(report.skipped().isEmpty(), report.skipped().toString());
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"asm", "obj"})
    void runsUnderAMovingCollector(String filetype) throws IOException {
        Files.copy(Tools.example("gc").resolve("tree.ll"), folder.resolve("in.ll"));
        Files.copy(Tools.example("gc").resolve("stackmaps.ld"), folder.resolve("stackmaps.ld"));
        Tools.run(
                folder,
                GCC.split(" ")[0],
                "-c",
                Tools.example("openrisc").resolve("runtime/collector.c").toString());

        assertThat(linkAndRun(compile(LINUX, filetype, "-rewrite-statepoints-for-gc")
                        + " collector.o -static -T stackmaps.ld"))
                .isEqualTo("size 1008\nsum 508536\n");
    }

    @Test
    void accessesStepTheirPointers() throws IOException {
        Files.writeString(folder.resolve("in.ll"), """
                define void @f(ptr %to, ptr %from) {
                entry:
                  br label %loop
                loop:
                  %p = phi ptr [%from, %entry], [%nextP, %loop]
                  %q = phi ptr [%to, %entry], [%nextQ, %loop]
                  %nextP = getelementptr i8, ptr %p, i32 -2
                  %nextQ = getelementptr i8, ptr %q, i32 4
                  %half = load i16, ptr %nextP
                  %word = zext i16 %half to i32
                  store i32 %word, ptr %q
                  %more = icmp ne i16 %half, 0
                  br i1 %more, label %loop, label %done
                done:
                  ret void
                }
                """);

        assertThat(Files.readString(folder.resolve(compile(LINUX, "asm"))))
                .containsSubsequence("ldrh r2, [r1, #-2]!", "str r2, [r0], #4")
                .doesNotContain("\tadd", "\tsub");
    }

    @Test
    void cortexM3HasSoftFloatsAndDivides() throws IOException {
        Files.writeString(folder.resolve("in.ll"), """
                define double @f(double %x, i32 %a, i32 %b) {
                  %q = sdiv i32 %a, %b
                  %y = sitofp i32 %q to double
                  %z = fmul double %x, %y
                  ret double %z
                }
                """);

        assertThat(Files.readString(folder.resolve(compile("thumbv7m-none-eabi", "asm"))))
                .containsSubsequence(
                        ".arch armv7-m", "push {r4, r5, r6, lr}", "sdiv", "bl __aeabi_i2d", "bl __aeabi_dmul", "pc}")
                .doesNotContain("\tv", ".fpu");
        assertThat(Files.readString(folder.resolve(compile(LINUX, "asm"))))
                .containsSubsequence("vpush {d8}", "bl __aeabi_idiv", "vcvt.f64.s32", "vmul.f64 d0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                LINUX
                        + "; -mattr=-fp64; void @f(float %x); 1:13: error: the convention passes float in registers that these features lack",
                LINUX + "; -O2; void @f(ptr nest %x); 1:13: error: this argument's register is kept for frames on arm",
                LINUX + "; -mcpu=cortex-m0; void @f(); the processor cortex-m0 is not supported: the code needs Armv7"
            })
    void refuses(String triple, String flag, String signature, String message) throws IOException {
        Path input = Files.writeString(folder.resolve("in.ll"), "define " + signature + " {\n ret void\n}\n");

        assertThat(Command.run("-mtriple=" + triple, flag, input.toString(), "-o", "-")
                        .err())
                .contains(message);
    }

    private String compile(String triple, String filetype, String... flags) {
        String output = filetype.equals("asm") ? "out.s" : "out.o";
        String line = String.join(
                "\n",
                "-mtriple=" + triple,
                "-verify-machineinstrs",
                "-filetype=" + filetype,
                folder.resolve("in.ll").toString(),
                "-o",
                folder.resolve(output).toString(),
                String.join("\n", flags));
        Command command = Command.run(line.lines().toArray(String[]::new));
        assertThat(command.err()).isEmpty();
        return output;
    }

    private String linkAndRun(String inputs) {
        run(GCC + inputs + " -o program");
        return run("qemu-arm -L /usr/arm-linux-gnueabihf program");
    }

    /** Runs words that spaces separate. */
    private String run(String command) {
        return Tools.run(folder, command.split(" +"));
    }

    /** Copies a resource into the folder, and gives its name there. */
    private String resource(String name) throws IOException, URISyntaxException {
        Files.write(
                folder.resolve(name),
                Files.readAllBytes(
                        Path.of(ArmTest.class.getResource("/arm/" + name).toURI())));
        return name;
    }
}
