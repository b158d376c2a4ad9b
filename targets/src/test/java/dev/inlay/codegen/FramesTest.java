package dev.inlay.codegen;

import static dev.inlay.testing.Platform.AARCH64;
import static dev.inlay.testing.Platform.RISCV64;
import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Frames are small, and are built only where they are needed. */
class FramesTest {
    @Test
    void anEarlyReturnComesBeforeThePrologue() {
        String f = """
                define i64 @f(i64 %x) {
                entry:
                  %zero = icmp eq i64 %x, 0
                  br i1 %zero, label %early, label %work
                work:
                  %r = call i64 @step(i64 %x)
                  %s = add i64 %r, %x
                  ret i64 %s
                early:
                  ret i64 7
                }""";
        assertThat(Code.optimized(X86_64, f))
                .containsPattern("^testq %rdi, %rdi; je .L2; .L1: pushq .*.L2: movl \\$7, %eax; ret$");
        assertThat(Code.plain(X86_64, f)).startsWith("pushq");
        assertThat(Code.optimized(AARCH64, f)).containsPattern("^cbz x0, .L2; .L1: .*.L2: mov x0, #7; ret$");
        assertThat(Code.plain(AARCH64, f)).doesNotContainPattern("^cbz");
        assertThat(Code.optimized(RISCV64, f)).containsPattern("^beq a0, zero, .L2; .L1: addi sp.*.L2: li a0, 7; ret$");
        assertThat(Code.plain(RISCV64, f)).startsWith("addi sp");
    }

    @Test
    void aBusyObjectIsNearerThanASmallerIdleOne() {
        String f =
                "define void @f() {\n%idle = alloca [96 x i8]\n%busy = alloca [104 x i8]\ncall void @use(ptr %idle)\n"
                        + "store volatile i32 111, ptr %busy\n".repeat(4) + "ret void\n}";
        assertThat(Code.optimized(X86_64, f)).containsPattern("movl \\$111, \\d\\(%rsp\\)");
    }

    @Test
    void objectsThatTakeTurnsShareASlot() {
        String f = """
                define void @f() {
                  %a = alloca [256 x i8]
                  %b = alloca [256 x i8]
                  call void @llvm.lifetime.start.p0(ptr %a)
                  call void @use(ptr %a)
                  call void @llvm.lifetime.end.p0(ptr %a)
                  call void @llvm.lifetime.start.p0(ptr %b)
                  call void @use(ptr %b)
                  call void @llvm.lifetime.end.p0(ptr %b)
                  ret void
                }""";
        assertThat(Code.optimized(RISCV64, f)).startsWith("addi sp, sp, -272;");
        assertThat(Code.optimized(RISCV64, f.replaceAll(".*lifetime.*", ""))).startsWith("addi sp, sp, -528;");
    }

    @Test
    void anObjectThatOutlivesALoopKeepsItsSlot() {
        String f = """
                define void @f(i1 %again) {
                entry:
                  %a = alloca [256 x i8]
                  %b = alloca [256 x i8]
                  br label %loop
                loop:
                  call void @llvm.lifetime.start.p0(ptr %a)
                  call void @use(ptr %a)
                  call void @llvm.lifetime.end.p0(ptr %a)
                  call void @llvm.lifetime.start.p0(ptr %b)
                  call void @use(ptr %b)
                  br i1 %again, label %loop, label %done
                done:
                  call void @llvm.lifetime.end.p0(ptr %b)
                  ret void
                }""";
        assertThat(Code.optimized(RISCV64, f)).startsWith("addi sp, sp, -528;");
    }

    @Test
    void thousandsOfScopesShareOneSlot() {
        String objects = IntStream.range(0, 2500)
                .mapToObj("%%a%d = alloca [256 x i8]\n"::formatted)
                .collect(Collectors.joining());
        String scope = """
                call void @llvm.lifetime.start.p0(ptr %%a%1$d)
                store volatile i8 0, ptr %%a%1$d
                call void @llvm.lifetime.end.p0(ptr %%a%1$d)
                """;
        String scopes = IntStream.range(0, 2500).mapToObj(scope::formatted).collect(Collectors.joining());
        assertThat(Code.optimized(RISCV64, "define void @f() {\n" + objects + scopes + "ret void\n}"))
                .startsWith("addi sp, sp, -256;");
    }

    @Test
    void aLeafUsesTheRedZone() {
        String f = """
                define i64 @f(i64 %x) {
                  %a = alloca i64
                  store volatile i64 %x, ptr %a
                  %v = load volatile i64, ptr %a
                  ret i64 %v
                }""";
        assertThat(Code.optimized(X86_64, f)).isEqualTo("movq %rdi, -8(%rsp); movq -8(%rsp), %rax; ret");
    }

    @Test
    void neighbouringStoresArePaired() {
        String f = """
                define void @f(ptr %p, i64 %a, i64 %b) {
                  store i64 %a, ptr %p
                  %q = getelementptr i64, ptr %p, i64 1
                  store i64 %b, ptr %q
                  ret void
                }""";
        assertThat(Code.optimized(AARCH64, f)).isEqualTo("stp x1, x2, [x0, #0]; ret");
        assertThat(Code.plain(AARCH64, f)).doesNotContainPattern("stp");
    }

    @Test
    void volatileStoresAreNotPaired() {
        String f = """
                define void @f(ptr %p, i64 %a, i64 %b) {
                  store i64 %a, ptr %p
                  %q = getelementptr i64, ptr %p, i64 1
                  store volatile i64 %b, ptr %q
                  ret void
                }""";
        assertThat(Code.optimized(AARCH64, f)).isEqualTo("str x1, [x0, #0]; str x2, [x0, #8]; ret");
    }
}
