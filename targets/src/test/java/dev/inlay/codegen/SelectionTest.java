package dev.inlay.codegen;

import static dev.inlay.testing.Platform.AARCH64;
import static dev.inlay.testing.Platform.RISCV64;
import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    void aSelectsZeroIsMadeBeforeTheComparison() {
        String f = """
                define i64 @f(i64 %a, i64 %b, i64 %x) {
                  %less = icmp ult i64 %a, %b
                  %v = select i1 %less, i64 %x, i64 0
                  ret i64 %v
                }""";
        assertThat(Code.optimized(X86_64, f)).isEqualTo("xorl %eax, %eax; cmpq %rsi, %rdi; cmovb %rdx, %rax; ret");
    }

    @ParameterizedTest
    @CsvSource({"16, i8, pinsrb $2", "8, i16, pinsrw $2", "4, float, insertps $32"})
    void aLaneIsInsertedStraightFromMemory(int lanes, String lane, String instruction) {
        String f = """
                define VECTOR @f(VECTOR %v, ptr %p) "target-features"="+sse4.1" {
                  %x = load LANE, ptr %p
                  %w = insertelement VECTOR %v, LANE %x, i32 2
                  ret VECTOR %w
                }""".replace("VECTOR", "<" + lanes + " x LANE>").replace("LANE", lane);
        assertThat(Code.optimized(X86_64, f)).isEqualTo(instruction + ", 0(%rdi), %xmm0; ret");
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
    void phisAtOneDistanceShareARegister() {
        String f = """
                define i64 @f(i1 %c, ptr %a, ptr %b) {
                entry:
                  %a8 = getelementptr i8, ptr %a, i64 8
                  br i1 %c, label %other, label %join
                other:
                  call void @use(ptr %b)
                  %b8 = getelementptr i8, ptr %b, i64 8
                  br label %join
                join:
                  %p = phi ptr [%a, %entry], [%b, %other]
                  %q = phi ptr [%a8, %entry], [%b8, %other]
                  %x = load i64, ptr %p
                  %y = load i64, ptr %q
                  %s = xor i64 %x, %y
                  ret i64 %s
                }""";
        assertThat(Code.optimized(RISCV64, f)).containsPattern("ld \\w+, 0\\((\\w+)\\); ld \\w+, 8\\(\\1\\)");
    }

    @Test
    void anOffsetFromASharedAddressFolds() {
        String f = """
                define i64 @f(ptr %p, i64 %i) {
                  %cell = getelementptr [2 x i64], ptr %p, i64 %i
                  %field = getelementptr i8, ptr %cell, i64 8
                  %tag = load volatile i64, ptr %cell
                  br label %loop
                loop:
                  %n = phi i64 [%tag, %0], [%left, %loop]
                  %v = load volatile i64, ptr %field
                  %left = sub i64 %n, %v
                  %more = icmp ne i64 %left, 0
                  br i1 %more, label %loop, label %done
                done:
                  ret i64 %v
                }""";
        assertThat(Code.optimized(X86_64, f)).containsPattern("movq 8\\(");
    }

    @Test
    void aTruthValueDoesNotWaitForItsRegister() {
        String f = """
                define i32 @f(i32 %a, i32 %b) {
                  %c = icmp sgt i32 %a, %b
                  %n = zext i1 %c to i32
                  ret i32 %n
                }""";
        assertThat(Code.optimized(X86_64, f)).isEqualTo("xorl %eax, %eax; cmpl %esi, %edi; setg %al; ret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %v = load i64, ptr %p; %r = add i64 %v, -1; store i64 %r, ptr %p; ret i64 0 | decq 0(%rdi)
            %m = call {i64, i1} @llvm.umul.with.overflow(i64 %a, i64 %a); %c = extractvalue {i64, i1} %m, 1; %r = select i1 %c, i64 %a, i64 3; ret i64 %r | testq %rdx, %rdx; cmovne
            %v = load i64, ptr %p; %c = icmp eq i64 %v, 0; %r = select i1 %c, i64 %a, i64 3; ret i64 %r | cmpq $0, 0(%rdi)
            %r = and i64 %a, 4080; ret i64 %r | andl $4080, %eax
            %s = mul i64 %a, %a; %r = add i64 %s, 1; ret i64 %r | incq %rax
            %s = add i64 %a, 4294967294; %r = and i64 %s, 4294967295; ret i64 %r | lea -2(%rsi), %eax
            %v = load i64, ptr %p; %m = and i64 %v, 8; %c = icmp eq i64 %m, 0; %r = select i1 %c, i64 %a, i64 3; ret i64 %r | testb $8, 0(%rdi)
            %v = load i128, ptr %p; %m = mul i128 %v, 77; %s = add i128 %m, 1; store i128 %s, ptr %p; ret i64 0 | adcq
            %v = load i32, ptr %p; %m = urem i32 %v, 7; %c = icmp eq i32 %m, 0; %n = zext i1 %c to i32; %s = add i32 %v, %n; store i32 %s, ptr %p; ret i64 0 | adcl $0
            %v = load <4 x i32>, ptr %p; %c = icmp slt <4 x i32> %v, zeroinitializer; %m = bitcast <4 x i1> %c to i4; %r = zext i4 %m to i64; ret i64 %r | (%rdi), %xmm0; movmskps
            """)
    void theShortFormIsChosen(String body, String expected) {
        String f = "define i64 @f(ptr %p, i64 %a) {\n" + body.replace(';', '\n') + "\n}";
        assertThat(Code.optimized(X86_64, f)).contains(expected);
    }

    @Test
    void aMaskOfWordsThatAProductIgnoresIsDropped() {
        String f = """
                define <2 x i64> @f(<2 x i64> %x) {
                  %words = bitcast <2 x i64> %x to <4 x i32>
                  %odd = and <4 x i32> %words, <i32 0, i32 -1, i32 0, i32 -1>
                  %down = shufflevector <4 x i32> %odd, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 0>
                  %high = bitcast <4 x i32> %down to <2 x i64>
                  %low = and <2 x i64> %x, splat (i64 4294967295)
                  %product = mul <2 x i64> %low, %high
                  ret <2 x i64> %product
                }""";
        assertThat(Code.optimized(X86_64, f)).containsPattern("^pshufd [^;]*; pmuludq [^;]*; ret$");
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
