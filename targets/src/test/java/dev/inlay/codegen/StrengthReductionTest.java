package dev.inlay.codegen;

import static dev.inlay.testing.Platform.AARCH64;
import static dev.inlay.testing.Platform.RISCV64;
import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An address in a loop is counted in the way that is cheapest on its target. */
class StrengthReductionTest {
    @Test
    void anOddStrideBecomesAPointerThatEndsTheLoop() {
        String f = """
                define void @f(ptr %p, i64 %n) {
                entry:
                  br label %loop
                loop:
                  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
                  %a = getelementptr [3 x i32], ptr %p, i64 %i
                  store i32 1, ptr %a
                  %next = add i64 %i, 1
                  %more = icmp ne i64 %next, %n
                  br i1 %more, label %loop, label %exit
                exit:
                  ret void
                }""";
        assertThat(Code.optimized(X86_64, f))
                .containsPattern(".L1: movl \\$1, 0\\(%rdi\\); addq \\$12, %rdi; cmpq %\\w+, %rdi; jne .L1");
        assertThat(Code.optimized(AARCH64, f))
                .containsPattern(".L1: str w\\d+, \\[x0, #0\\]; add x0, x0, #12; cmp x0, x\\d+; b.ne .L1");
        assertThat(Code.optimized(RISCV64, f))
                .containsPattern(".L1: sw \\w+, 0\\(a0\\); addi a0, a0, 12; bne a0, \\w+, .L1");
        assertThat(Code.plain(RISCV64, f)).containsPattern(".L1: .*mul ");
    }

    @Test
    void aScaledIndexStaysWhereItIsFree() {
        String f = """
                define void @f(ptr %p, i64 %n) {
                entry:
                  br label %loop
                loop:
                  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
                  %a = getelementptr i64, ptr %p, i64 %i
                  store i64 %i, ptr %a
                  %next = add i64 %i, 1
                  %more = icmp ne i64 %next, %n
                  br i1 %more, label %loop, label %exit
                exit:
                  ret void
                }""";
        assertThat(Code.optimized(X86_64, f)).containsPattern(".L1: movq (%\\w+), 0\\(%rdi,\\1,8\\); incq \\1; cmpq");
        assertThat(Code.optimized(AARCH64, f))
                .containsPattern(".L1: str (x\\d+), \\[x0, \\1, lsl #3\\]; add \\1, \\1, #1; cmp");
        assertThat(Code.optimized(RISCV64, f)).containsPattern(".L1: sd \\w+, 0\\(a0\\); .*addi a0, a0, 8;");
        assertThat(Code.plain(RISCV64, f)).containsPattern(".L1: slli ");
    }

    @ParameterizedTest
    @EnumSource(names = {"X86_64", "AARCH64", "RISCV64"})
    void aProductWithAnInvariantBecomesASum(Platform platform) {
        String f = """
                define void @f(ptr %p, i64 %n, i64 %width) {
                entry:
                  br label %loop
                loop:
                  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
                  %m = mul i64 %i, %width
                  %a = getelementptr i8, ptr %p, i64 %m
                  store i8 1, ptr %a
                  %next = add i64 %i, 1
                  %more = icmp ne i64 %next, %n
                  br i1 %more, label %loop, label %exit
                exit:
                  ret void
                }""";
        assertThat(Code.optimized(platform, f)).doesNotContainPattern(".L1: .*mul");
        assertThat(Code.plain(platform, f)).containsPattern(".L1: .*mul");
    }
}
