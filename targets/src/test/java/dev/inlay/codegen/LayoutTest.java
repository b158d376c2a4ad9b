package dev.inlay.codegen;

import static dev.inlay.testing.Platform.AARCH64;
import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Platform;
import java.util.regex.Pattern;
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

    private static final String ALIKE = """
            define void @f(i32 %x, ptr %p) {
            entry:
              switch i32 %x, label %exit [i32 1, label %one  i32 9, label %other], !prof !{!"branch_weights", WEIGHTS}
            one:
              store volatile i32 111, ptr %p
              TAIL
            other:
              store volatile i32 222, ptr %p
              TAIL
            exit:
              store volatile i32 333, ptr %p
              store volatile i32 444, ptr %p
              ret void
            }""".replace("TAIL", "load volatile i16, ptr %p\n".repeat(3) + "br label %exit");

    @ParameterizedTest
    @EnumSource(names = {"X86_64", "AARCH64", "RISCV64"})
    void onlyRareBlocksShareTheirTails(Platform platform) {
        String load = "movzwl|ldrh|lhu?";
        assertThat(count(Code.optimized(platform, ALIKE.replace("WEIGHTS", "i32 50, i32 1, i32 1")), load))
                .isEqualTo(3);
        assertThat(count(Code.optimized(platform, ALIKE.replace("WEIGHTS", "i32 1, i32 50, i32 50")), load))
                .isEqualTo(6);
    }

    @Test
    void aTailDoesNotStartBetweenAComparisonAndItsUser() {
        String f = """
                define void @f(i32 %x, ptr %p, i32 %a, i32 %b) {
                entry:
                  switch i32 %x, label %exit [i32 1, label %one  i32 9, label %other], !prof !{!"branch_weights", i32 50, i32 1, i32 1}
                one:
                  %c = icmp eq i32 %a, 111
                  %s = select i1 %c, i32 %a, i32 %b
                  store volatile i32 %s, ptr %p
                  store volatile i32 %s, ptr %p
                  br label %exit
                other:
                  %d = icmp eq i32 %a, 222
                  %t = select i1 %d, i32 %a, i32 %b
                  store volatile i32 %t, ptr %p
                  store volatile i32 %t, ptr %p
                  br label %exit
                exit:
                  store volatile i32 333, ptr %p
                  ret void
                }""";
        assertThat(count(Code.optimized(X86_64, f), "cmove")).isEqualTo(2);
    }

    @Test
    void eachHandlerOfASmallInterpreterDecodesAndDispatches() {
        StringBuilder f = new StringBuilder("""
                define void @f(ptr %code, ptr %p) {
                entry:
                  br label %fetch
                fetch:
                  %pc = phi ptr [%code, %entry], [%next, %latch]
                  %next = getelementptr i32, ptr %pc, i64 1
                  %word = load i32, ptr %pc
                """ + "store volatile i32 %word, ptr %p\n".repeat(6) + """
                  %op = and i32 %word, 7
                  switch i32 %op, label %done [i32 0, label %h0  i32 1, label %h1  i32 2, label %h2
                                               i32 3, label %h3  i32 4, label %h4  i32 5, label %h5
                                               i32 6, label %h6  i32 7, label %exit]
                latch:
                  br label %fetch
                done:
                  unreachable
                exit:
                  ret void
                """);
        for (int handler = 0; handler < 7; handler++) {
            f.append("h%d: store volatile i32 %1$d, ptr %%p\nbr label %%latch\n".formatted(handler));
        }
        assertThat(count(Code.optimized(X86_64, f + "}"), "jmp \\*")).isGreaterThanOrEqualTo(7);
    }

    private static long count(String code, String regex) {
        return Pattern.compile(regex).matcher(code).results().count();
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
