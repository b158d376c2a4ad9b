package dev.inlay.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Diagnostic;
import dev.inlay.testing.Platform;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each instruction is refused with a message that points at the text in the second column. */
class RefusalsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            call void asm "", "r,W"(i64 %n, i64 %n)          # W"      # the constraint 'W' is not known on x86_64
            call void asm "", "I"(i64 32)                    # I"      # 'I' cannot be met by this i64 operand
            call void asm "", "i"(i64 %n)                    # i"      # 'i' cannot be met by this i64 operand
            call void asm "", "r"(i128 1)                    # r"      # 'r' cannot be met by this i128 operand
            call void asm "", "{st(1)}"(double 1.0)          # {st(1)} # leaves a gap above it
            call void asm "", "t"(i64 %n)                    # t"      # 't' cannot be met by this i64 operand
            load i8, ptr addrspace(270) null                 # load    # memory in address space 270 is not supported
            call void asm "", "{rax"(i64 %n)                 # {rax    # is incomplete
            call void asm "", "r,0"(i64 %n, i64 %n)          # 0"      # must give the number of an output
            call void asm "", "r,r"(i64 %n)                  # "r,r"   # 2 arguments
            call void asm "inc $1", "r"(i64 %n)              # "inc    # there is no operand '1'
            call void asm "inc ${0:?}", "r"(i64 %n)          # "inc    # the modifier '?' does not apply
            call void asm "push $x", ""()                    # "push   # '$' must be followed by
            call anyregcc void @other()                      # call    # anyregcc is not supported
            call void @other() [ "other"(i32 1) ]            # call    # "other" is not supported on a plain call
            call void @llvm.made.up()                        # call    # llvm.made.up is not supported on x86_64
            %a = alloca [4000000000 x i8]                    # %a      # the stack frame is too large
            """)
    void refusesByNameAndPosition(String instruction, String place, String message) {
        String ir = "define void @f(i64 %n) {\n" + instruction
                + "\nret void\n}\ndeclare void @other()\ndeclare void @llvm.made.up()\n";
        var diagnostics = Platform.X86_64
                .compiler()
                .optimization(0)
                .build()
                .compile("test.ll", ir)
                .diagnostics();

        assertThat(diagnostics).hasSize(1);
        Diagnostic only = diagnostics.get(0);
        assertThat(only.message()).contains(message);
        assertThat(only.line()).isEqualTo(2);
        assertThat(only.column()).isEqualTo(instruction.indexOf(place) + 1);
    }

    @Test
    void refusesATailCallThatHasNoRegisterForItsCallee() {
        String arguments =
                IntStream.range(0, 11).mapToObj(index -> "ptr %p" + index).collect(Collectors.joining(", "));
        String ir = "define preserve_nonecc void @f(%s) {\nmusttail call preserve_nonecc void %%p0(%1$s)\nret void\n}"
                .formatted(arguments);

        assertThat(Platform.X86_64.compiler().build().compile("test.ll", ir).diagnostics())
                .singleElement()
                .asString()
                .startsWith("test.ll:2:1: error: this tail call cannot be guaranteed: an argument takes the register");
    }
}
