package dev.inlay.internal.ir.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.driver.WorkerThreads;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.ir.Snippet;
import dev.inlay.internal.ir.print.IrPrinter;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleReaderTest {
    /** Every kind of instruction, as the printer writes it. */
    private static final String CANONICAL = """
            define internal fastcc zeroext i1 @f(ptr byval({ i32, ptr }) align 8 %p, i32 signext %x, <2 x float> %"a b", ...) personality ptr @f {
            entry:
              %slot = alloca [4 x i16], i32 %x, align 2
              %field = getelementptr nuw inbounds { i32, ptr }, ptr %p, i64 0, i32 1
              %old = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
              store <{ i8, fp128 }> <{ i8 -1, fp128 0xL00000000000000003FFF000000000000 }>, ptr %field, align 1
              %pair = cmpxchg weak ptr %p, i32 %old, i32 7 acq_rel monotonic, align 4
              %sum = atomicrmw fadd ptr %p, float 1.5 seq_cst, align 4
              fence release
              %ok = extractvalue { i32, i1 } %pair, 1
              %again = insertvalue { i32, i1 } %pair, i1 true, 1
              %wide = zext nneg i32 %x to i200
              %big = mul nuw nsw i200 %wide, 340282366920938463463374607431768211456
              %lanes = shufflevector <2 x float> %"a b", <2 x float> splat (float 0x7FF8000000000000), <3 x i32> <i32 3, i32 poison, i32 0>
              %lane = extractelement <3 x float> %lanes, i32 %x
              %less = fcmp nnan ult float %lane, -0.0
              %next = va_arg ptr %p, half
              %out = tail call i32 asm sideeffect "nop\\0A", "=r,r"(i32 %x)
              switch i32 %x, label %call [ i32 1, label %done i32 -2, label %done ]
            call:
              invoke void (i32, ...) %p(i32 1, double 1.0E100) [ "deopt"(i32 %x) ] to label %far unwind label %pad
            far:
              indirectbr ptr blockaddress(@f, %done), [label %done]
            pad:
              %thrown = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
              resume { ptr, i32 } %thrown
            done:
              %result = phi i1 [ %ok, %entry ], [ %ok, %entry ], [ %less, %far ]
              ret i1 %result
            }
            """;

    @Test
    void printingGivesBackWhatWasRead() {
        assertThat(IrPrinter.print(new Snippet(CANONICAL).body())).isEqualTo(CANONICAL);
    }

    @Test
    void lineEndingsMarksAndCommentsChangeNothing() {
        String text =
                "\ufeff; é 日本 } \" {\r\n" + CANONICAL.replace("\n", " ; {\r\n").replace("  ", "\t/* } */");
        assertThat(IrPrinter.print(new Snippet(text).body())).isEqualTo(CANONICAL);
    }

    @Test
    void everyTruncationIsAnError() {
        for (int end = 1; end < CANONICAL.length() - 1; end++) {
            assertThat(new Snippet(CANONICAL.substring(0, end)).errorOf(Snippet::body))
                    .matches("\\d+:\\d+: .+");
        }
    }

    @Test
    void oldSpellingsBecomeTodays() {
        assertThat(Snippet.lines(new Snippet("""
                %pair = type { i32, i32 }
                @g = global [2 x %pair] zeroinitializer
                declare void @llvm.lifetime.start.p0i8(i64, i8*)
                declare void @llvm.dbg.value(metadata, metadata, metadata)
                define i8* @f(i8* %p) {
                  call void @llvm.lifetime.start.p0i8(i64 4, i8* %p)
                  call void @llvm.dbg.value(metadata i8* %p, metadata !0, metadata !DIExpression()), !dbg !0
                    #dbg_value(ptr %p, !0, !DIExpression(), !0)
                  ret i8* bitcast (i32* getelementptr ([2 x %pair], [2 x %pair]* @g, i64 0, i64 1, i32 1) to i8*)
                }
                !0 = !{}""").body()))
                .containsExactly(
                        "0:",
                        "call void @llvm.lifetime.start.p0i8(ptr %p)",
                        "ret ptr getelementptr (i8, ptr @g, i64 12)");
    }

    @Test
    void locationsAreReadOnDemand() {
        Body body = new Snippet("""
                define void @f() !dbg !2 {
                  ret void, !dbg !3
                }
                !llvm.dbg.cu = !{!0}
                !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "p", emissionKind: FullDebug)
                !1 = !DIFile(filename: "a.c", directory: "/src")
                !2 = distinct !DISubprogram(name: "f", file: !1, line: 3, scopeLine: 4, flags: DIFlagA | DIFlagB, unit: !0)
                !3 = !DILocation(line: 5, column: 9, scope: !2)""").body();
        DebugInfo info = Objects.requireNonNull(body.module().debugInfo());
        DebugInfo.File file = new DebugInfo.File(1, "a.c", "/src");
        assertThat(info.location(body.debugLocation(body.terminator(Body.ENTRY))))
                .isEqualTo(new DebugInfo.Location(file, 5, 9));
        MetadataNode subprogram = info.node(body.function().debugId());
        assertThat(subprogram.string("name")).isEqualTo("f");
        assertThat(info.fileOf(subprogram)).isEqualTo(file);
        assertThat(subprogram.number("line")).isEqualTo(3);
        assertThat(subprogram.number("scopeLine")).isEqualTo(4);
    }

    /** Each {@code /} starts a line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int main() {}                                   | 1:1: expected a top-level entity of LLVM IR, such as 'define', 'declare' or '@name =', but found 'int'
            @g = global i8 0/@g = global i8 1               | 2:1: @g is defined twice [1]
            @g = global [2 x i8] c"a/@h = global i8 0       | 1:23: this string has no closing '"'
            @g = global float 0.1                           | 1:19: expected a number that float holds exactly, but found '0.1'
            @g = global i20000 0                            | 1:13: i20000 is wider than the limit of 16384 bits
            @g = global <300 x i256> poison                 | 1:20: a vector of i256 may have at most 65536 bits, which is the limit
            @g = global <vscale x 2 x i8> poison            | 1:14: scalable vectors (vscale) are not supported
            %t = type { %t }                                | 1:1: type %t contains itself
            define i8 @f() {/ret i8 %größe/}                | 2:11: unexpected byte 0xc3
            define i8 @f() {/ret i8 %y/}                    | 2:8: use of undefined value '%y'
            define i8 @f() {/br label %b/}                  | 2:10: use of undefined label '%b'
            define i8 @f(i32 %x) {/ret i8 %x/}              | 2:8: expected a value of type i8, but '%x' has type i32 [1]
            define i8 @f() {/%x = add i8 1, 1/}             | 3:1: expected a terminator such as 'br' or 'ret' to end the block, but found '}'
            define i8 @f() {/%x = cleanuppad within none [] /} | 2:6: 'cleanuppad' belongs to Windows funclets, which are not supported
            """)
    void aFaultIsReportedAtItsToken(String text, String error) {
        assertThat(new Snippet(text.replace('/', '\n')).errorOf(Snippet::body)).isEqualTo(error);
    }

    @Test
    void deepNestingIsRefusedAtOnce() {
        String text = "@g = global " + "[1 x ".repeat(100_000) + "i8" + "]".repeat(100_000) + " zeroinitializer";
        WorkerThreads.runDeep(() -> assertThat(new Snippet(text).errorOf(Snippet::read))
                .endsWith("nested more than 256 deep, which is the limit"));
    }
}
