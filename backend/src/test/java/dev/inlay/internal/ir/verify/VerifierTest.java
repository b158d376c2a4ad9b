package dev.inlay.internal.ir.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.ir.Snippet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifierTest {
    /** Each {@code /} starts a line, and the statement starts on line 2. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %y = fadd i32 %x, %x                          | 2:1: fadd needs floating-point operands, but found i32
            %y = trunc i32 %x to i64                      | 2:1: cannot trunc from i32 to i64
            %y = add i32 %y, 1                            | 2:1: the definition of '%y' does not dominate this use [2]
            %y = load i32, i32 %x                         | 2:1: expected a pointer, but found a value of type i32
            %y = load [99999 x i8], ptr %p                | 2:1: a value of type [99999 x i8] has more than 65536 parts, which is the limit; keep it in memory
            %y = load atomic i32, ptr %p release, align 4 | 2:1: a load cannot be release
            %y = atomicrmw fadd ptr %p, i32 1 monotonic   | 2:1: this atomic atomicrmw cannot work on i32
            br i32 %x, label %a, label %a/a:              | 2:1: expected a condition of type i1, but found a value of type i32
            br label %entry/a:                            | 2:1: nothing may branch to the entry block
            switch i32 %x, label %a [i32 1, label %a i32 1, label %a]/a: | 2:1: this switch has two cases for 1
            br i1 %c, label %a, label %b/a:/%y = add i32 1, 1/br label %b/b:/store i32 %y, ptr %p | 7:1: the definition of '%y' does not dominate this use [4]
            br i1 %c, label %a, label %b/a:/br label %b/b:/%y = phi i32 [1, %a] | 6:1: this phi has no value for an edge from '%entry'
            br i1 %c, label %a, label %a/a:/%y = phi i32 [1, %entry], [2, %entry] | 4:1: this phi has different values for '%entry'
            invoke void %p() to label %a unwind label %a/a: | 2:1: '%a' must start with a landingpad
            musttail call void %p()                       | 2:1: a musttail call must have its caller's type
            call void %p(i32 byval(i32) %x)               | 2:1: byval, sret and swifterror need a pointer, but found i32
            %y = call i32 @llvm.ctpop.i32(i32 %x, i1 %c)  | 2:1: @llvm.ctpop.i32 must have the type T (T) for any int type T, but has i32 (i32, i1)
            %y = call i32 @llvm.ctlz.i32(i32 %x, i1 %c)   | 2:1: argument 2 of @llvm.ctlz.i32 must be a constant
            call void @llvm.va_start.p0(ptr %p)           | 2:1: va_start needs a variadic function
            %y = call i32 @llvm.experimental.gc.result.i32(token none) | 2:1: expected the token of a statepoint, or of a landing pad that only one statepoint unwinds to
            """)
    void aFaultInABodyIsReportedAtItsInstruction(String statement, String error) {
        String text =
                "define void @f(i32 %x, i1 %c, ptr %p) { entry:\n" + statement.replace('/', '\n') + "\nret void\n}";
        assertThat(new Snippet(text).errorOf(Snippet::body)).isEqualTo(error);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            @a = alias i8, ptr @b/@b = alias i8, ptr @a    | 1:1: @a leads through a cycle of aliases, or through more than 256
            @g = external global i8/@a = alias i8, ptr @g  | 2:1: @a must refer to something that this module defines
            @g = common global i8 1                        | 1:1: @g is common, so it must be a zeroed variable outside any comdat
            @"\\01g" = global i8 1/@g = global i8 2        | 1:1: @g shares its symbol with another global
            declare internal void @g()                     | 1:23: @g has no body, so its linkage must be external or extern_weak
            @llvm.global_ctors = appending global [0 x i8] [] | 1:1: @llvm.global_ctors must be an array of { i32, ptr, ptr }
            """)
    void aFaultInAGlobalIsReportedAtItsName(String text, String error) {
        assertThat(new Snippet(text.replace('/', '\n')).errorOf(Snippet::read)).isEqualTo(error);
    }

    @Test
    void theResultOfAnInvokeDoesNotExistOnItsUnwindEdge() {
        assertThat(new Snippet("""
                define i32 @f(ptr %p) personality ptr @f {
                  %v = invoke i32 %p() to label %join unwind label %pad
                pad:
                  landingpad { ptr, i32 } cleanup
                  br label %join
                join:
                  ret i32 %v
                }""").errorOf(Snippet::body))
                .isEqualTo("7:3: the definition of '%v' does not dominate this use [2]");
    }
}
