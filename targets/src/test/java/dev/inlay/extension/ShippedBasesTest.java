package dev.inlay.extension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.api.TargetVerifier;
import dev.inlay.tools.ExampleTargets;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Extends the shipped targets other than RISC-V from a package of their own. */
@Tag("long")
class ShippedBasesTest {
    private static final String CALLER = """
            declare i32 @llvm.custom(i32)
            define %s i32 @f(i32 %%a, i32 %%b) {
              %%r = call i32 @llvm.custom(i32 %%b)
              ret i32 %%r
            }
            """;

    @TempDir
    Path folder;

    @Test
    void x86GetsByteRegistersAndAConvention() throws IOException {
        try (URLClassLoader loader = extend("x86.X86", "x86_64", """
                @Instruction(intrinsic = "d.i32 = llvm.custom(a.i32)", asm = "custom {a}, {d}", bits = "0x0F; 0x04; 11 0 {d[1:0]} 0 {a[1:0]}")
                record Custom(@Def @Within("rax rcx rdx rbx") Gpr d, @Within("rax rcx rdx rbx") Gpr a) {}

                @Convention(name = "x86_fastcall", arguments = "rdi rdx", preserved = "rbx rbp r12..r15")
                record FastCall() {}
                """)) {
            assertThat(compile(loader, "x86_64", CALLER.formatted("ccc")))
                    .containsPattern("%esi, %e([acd])x\\s+custom\\s%e\\1x, %eax");
            assertThat(compile(loader, "x86_64", CALLER.formatted("x86_fastcallcc")))
                    .containsPattern("custom\\s%edx, %eax")
                    .doesNotContain("mov");
        }
    }

    @Test
    void aarch64GetsAnEvenPairAndAPreservedArgument() throws IOException {
        try (URLClassLoader loader = extend("aarch64.AArch64", "aarch64", """
                @Instruction(intrinsic = "d.i32 = llvm.custom(a.i32)", asm = "custom {d}, {a}", bits = "0x000001 00000 {d[2:0]}")
                record Custom(@Def @Within("x2 x4 x6") Gpr d, @Follows("d") Gpr a) {}

                @Convention(arguments = "x0 x1 x19 v0..v7", preserved = "x19..x29")
                record Aapcs64() {}
                """)) {
            assertThat(compile(loader, "aarch64", CALLER.formatted("ccc")))
                    .containsPattern("mov\\sw3, w1\\s+custom\\sw2, w3\\s+mov\\sw0, w2");
            String forwarding = """
                    declare void @g(i64, i64, i64)
                    define void @f(i64 %%a, i64 %%b, i64 %%c) {
                      tail call void @g(i64 %%a, i64 %%b, i64 %s)
                      ret void
                    }
                    """;
            assertThat(compile(loader, "aarch64", forwarding.formatted("%c")))
                    .containsPattern("\\sb\\sg")
                    .doesNotContainPattern("\\sbl\\s");
            assertThat(compile(loader, "aarch64", forwarding.formatted("%a")))
                    .containsPattern("(?s)st[rp]\\sx19.*mov\\sx19, x0\\s+bl\\sg.*ld[rp]\\sx19");
        }
    }

    @Test
    void armGetsRecordsForLowRegistersAndPairs() throws IOException {
        try (URLClassLoader loader = extend("arm.Arm", "arm", """
                @Instruction(means = "d = sext8(a)", asm = "sxtb.n {d}, {a}", bits = "0xB2 01 {a[2:0]} {d[2:0]}", cost = 0)
                record ShortExtend(@Def @Within("r0..r7") Gpr d, @Within("r0..r7") Gpr a) {}

                @Instruction(means = "high = mulhu(a, b); product = mul(a, b)", asm = "umull {product}, {high}, {a}, {b}",
                        bits = "0xFBA {a}; {product} {high} 0x0 {b}", cost = 3)
                record PairedProduct(@Def @Within("r2 r4 r6") Gpr product, @Def @Follows("product") Gpr high, Gpr a, Gpr b) {}
                """)) {
            assertThat(compile(loader, "arm", """
                    define i64 @f(i32 %a, i32 %b) {
                      %x = zext i32 %a to i64
                      %y = zext i32 %b to i64
                      %r = mul i64 %x, %y
                      ret i64 %r
                    }
                    """)).containsPattern("umull\\sr2, r3");
            assertThat(TargetVerifier.of("arm", loader).proofs(false).verify().failures())
                    .isEmpty();
        }
    }

    private URLClassLoader extend(String base, String name, String records) throws IOException {
        String source = """
                package custom;

                import dev.inlay.dsl.*;
                import dev.inlay.targets.%1$s.Gpr;

                @Extends(dev.inlay.targets.%1$s.class)
                @Isa(name = "%2$s")
                record Variant() {
                %3$s
                }
                """.formatted(base, name, records);
        return ExampleTargets.build(List.of(Files.writeString(folder.resolve("Variant.java"), source)), folder);
    }

    private static String compile(ClassLoader loader, String target, String ir) {
        Inlay compiler = Inlay.builder()
                .targetLoader(loader)
                .target(target)
                .checkers(true)
                .build();
        return new String(compiler.compile("test.ll", ir).bytes(), StandardCharsets.UTF_8);
    }
}
