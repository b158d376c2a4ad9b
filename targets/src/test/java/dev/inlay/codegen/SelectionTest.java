package dev.inlay.codegen;

import static dev.inlay.testing.Platform.AARCH64;
import static dev.inlay.testing.Platform.RISCV64;
import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The cheapest cover is chosen, and nothing is folded that must stay where it is. */
class SelectionTest {
    @Test
    void anAddressFoldsIntoItsLoad() {
        String f = """
                define i64 @f(ptr %p, i64 %i) {
                  %a = getelementptr i64, ptr %p, i64 %i
                  %v = load i64, ptr %a
                  ret i64 %v
                }""";
        assertThat(Code.optimized(X86_64, f)).isEqualTo("movq 0(%rdi,%rsi,8), %rax; ret");
        assertThat(Code.optimized(AARCH64, f)).isEqualTo("ldr x0, [x0, x1, lsl #3]; ret");
    }

    @Test
    void anOffsetFoldsOnlyWhileItFits() {
        String f = """
                define i64 @f(ptr %p) {
                  %near = getelementptr i8, ptr %p, i64 2040
                  %far = getelementptr i8, ptr %p, i64 65536
                  %a = load i64, ptr %near
                  %b = load i64, ptr %far
                  %v = xor i64 %a, %b
                  ret i64 %v
                }""";
        assertThat(Code.optimized(RISCV64, f)).containsPattern("ld \\w+, 2040\\(a0\\)");
        assertThat(Code.optimized(RISCV64, f)).containsPattern("lui \\w+, (16|0x10); add .*ld \\w+, 0\\(");
    }

    @Test
    void extendedFloatsStayInRegistersAroundALoop() {
        String f = """
                define x86_fp80 @f(x86_fp80 %x, i64 %n) {
                entry:
                  br label %loop
                loop:
                  %i = phi i64 [%n, %entry], [%left, %loop]
                  %sum = phi x86_fp80 [%x, %entry], [%next, %loop]
                  %product = fmul x86_fp80 %sum, %x
                  %next = fadd x86_fp80 %product, %x
                  %left = sub i64 %i, 1
                  %more = icmp ne i64 %left, 0
                  br i1 %more, label %loop, label %done
                done:
                  ret x86_fp80 %next
                }""";
        assertThat(Code.optimized(X86_64, f))
                .containsPattern("L1: fmul %st\\(1\\), %st; fadd %st\\(1\\), %st; [^f]*jne")
                .doesNotContain("fstpt");
    }

    @Test
    void aLoadFoldsIntoItsOneUser() {
        String f = """
                define i64 @f(ptr %p, i64 %x) {
                  %v = load i64, ptr %p
                  %s = add i64 %x, %v
                  ret i64 %s
                }""";
        assertThat(Code.optimized(X86_64, f)).containsPattern("addq 0\\(%rdi\\), %rax");
    }

    @Test
    void aLoadDoesNotFoldPastAStore() {
        String f = """
                define i64 @f(ptr %p, ptr %q, i64 %x) {
                  %v = load i64, ptr %p
                  store i64 0, ptr %q
                  %s = xor i64 %x, %v
                  ret i64 %s
                }""";
        assertThat(Code.optimized(X86_64, f))
                .containsPattern("movq 0\\(%rdi\\), (%\\w+); movq \\$0, 0\\(%rsi\\); xorq %");
    }

    @Test
    void aLoadWithTwoUsersIsDoneOnce() {
        String f = """
                define i64 @f(ptr %p, i64 %x) {
                  %v = load i64, ptr %p
                  %s = xor i64 %x, %v
                  %t = mul i64 %s, %v
                  ret i64 %t
                }""";
        assertThat(Code.optimized(X86_64, f)).containsPattern("movq 0\\(%rdi\\), %");
        assertThat(Code.optimized(X86_64, f)).doesNotContainPattern("\\(%rdi\\).*\\(%rdi\\)");
    }

    @Test
    void aReadModifyWriteIsOneInstruction() {
        String f = """
                define void @f(ptr %p) {
                  %v = load i32, ptr %p
                  %s = or i32 %v, 8
                  store i32 %s, ptr %p
                  ret void
                }""";
        assertThat(Code.optimized(X86_64, f)).isEqualTo("orl $8, 0(%rdi); ret");
    }

    @Test
    void aLargerPatternBeatsItsParts() {
        String f = """
                define i64 @f(i64 %a, i64 %b, i64 %c) {
                  %m = mul i64 %a, %b
                  %s = add i64 %m, %c
                  ret i64 %s
                }""";
        assertThat(Code.optimized(AARCH64, f)).isEqualTo("madd x0, x0, x1, x2; ret");
    }

    @Test
    void zeroComesFromTheZeroRegister() {
        String f = """
                define void @f(ptr %p) {
                  store i64 0, ptr %p
                  ret void
                }""";
        assertThat(Code.optimized(AARCH64, f)).isEqualTo("str xzr, [x0, #0]; ret");
        assertThat(Code.optimized(RISCV64, f)).isEqualTo("sd zero, 0(a0); ret");
    }
}
