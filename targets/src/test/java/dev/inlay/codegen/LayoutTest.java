package dev.inlay.codegen;

import static dev.inlay.testing.Platform.AARCH64;
import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Likely edges fall through, and loops end in their test. Each input is written in the worse order. */
class LayoutTest {
    @ParameterizedTest
    @EnumSource(names = {"X86_64", "AARCH64", "RISCV64"})
    void aColdBlockComesLast(Platform platform) {
        String f = """
                define void @f(i1 %c, ptr %p) {
                entry:
                  br i1 %c, label %rare, label %usual, !prof !{!"branch_weights", i32 1, i32 1000}
                rare:
                  store volatile i32 111, ptr %p
                  br label %join
                usual:
                  store volatile i32 222, ptr %p
                  br label %join
                join:
                  store volatile i32 333, ptr %p
                  ret void
                }""";
        assertThat(Code.optimized(platform, f)).containsPattern("222.*333.*ret; .*111");
    }

    @Test
    void aLoopIsRotatedAndAligned() {
        String f = """
                define void @f(ptr %p) {
                entry:
                  br label %test
                test:
                  %v = load volatile i32, ptr %p
                  %done = icmp eq i32 %v, 0
                  br i1 %done, label %exit, label %body
                body:
                  store volatile i32 111, ptr %p
                  br label %test
                exit:
                  ret void
                }""";
        assertThat(Code.optimized(X86_64, f))
                .containsPattern("^jmp .L1; align; .L2: movl \\$111, 0\\(%rdi\\); .L1: [^:]*; jne .L2; .L3: ret$");
        assertThat(Code.plain(X86_64, f)).doesNotContainPattern("align");
        assertThat(Code.optimized(AARCH64, f))
                .containsPattern("b .L1; .L2: str [^:]*.L1: ldr [^:]*; cbnz w\\d+, .L2; .L3: ret$");
    }

    @ParameterizedTest
    @EnumSource(names = {"X86_64", "AARCH64", "RISCV64"})
    void aReturnIsCopiedInPlaceOfAJumpToIt(Platform platform) {
        String f = """
                define void @f(i1 %c, ptr %p) {
                entry:
                  br i1 %c, label %one, label %other
                one:
                  store volatile i32 111, ptr %p
                  br label %exit
                other:
                  store volatile i32 222, ptr %p
                  br label %exit
                exit:
                  ret void
                }""";
        assertThat(Code.optimized(platform, f)).containsPattern("ret; .*ret$");
        assertThat(Code.optimized(platform, f)).doesNotContainPattern("; (jmp|b|j) \\.L");
        assertThat(Code.plain(platform, f)).containsPattern("; (jmp|b|j) \\.L");
    }
}
