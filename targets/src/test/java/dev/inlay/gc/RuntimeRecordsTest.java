package dev.inlay.gc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.api.gc.StackMaps;
import dev.inlay.testing.Platform;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The records of calls with deopt values and of over-aligned roots, and what a managed runtime may not ask for. */
class RuntimeRecordsTest {
    @ParameterizedTest
    @EnumSource
    void aPlainCallWithDeoptValuesHasARecord(Platform platform) {
        List<StackMaps.Site> sites = sites(platform.compiler(), """
                define void @f(i64 %a) {
                  tail call void @f(i64 0) [ "deopt"(i64 %a, i32 -7) ]
                  call void (...) @llvm.experimental.deoptimize.isVoid(i32 1) "statepoint-id"="9" [ "deopt"() ]
                  ret void
                }
                """);
        assertThat(sites).map(StackMaps.Site::id).containsExactly(0xABCDEF0FL, 9L);
        List<StackMaps.Location> locations = sites.get(0).locations();
        assertThat(locations).hasSize(5);
        assertThat(locations.get(2)).isEqualTo(new StackMaps.Constant(2));
        assertThat(locations.get(3)).isInstanceOf(StackMaps.Indirect.class);
        assertThat(locations.get(4)).isEqualTo(new StackMaps.Constant(-7));
    }

    @ParameterizedTest
    @EnumSource
    void anOverAlignedRootIsGivenFromARegisterThatHoldsItsAddress(Platform platform) {
        List<StackMaps.Location> locations =
                sites(platform.compiler().rewriteStatepoints(true), """
                declare void @take(ptr)
                define void @f() gc "any" {
                  %a = alloca { i64, ptr addrspace(1) }, align 64
                  call void @take(ptr %a)
                  ret void
                }
                """).get(0).locations();
        assertThat(locations).hasSize(5);
        assertThat(locations.get(4))
                .isEqualTo(locations.get(3))
                .isInstanceOfSatisfying(
                        StackMaps.Indirect.class,
                        root -> assertThat(root.offset()).isEqualTo(8));
    }

    /** The function has the strategy in the first column, and the faulty call is on its third line. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            erlang       # call void @llvm.gcroot(ptr %a, ptr null) # llvm.gcroot is supported only in a function with gc "shadow-stack"
            shadow-stack # call void @llvm.gcroot(ptr %p, ptr null) # llvm.gcroot needs an alloca of one value in the entry block, and a constant
            any # call void (...) @llvm.experimental.deoptimize.isVoid() # llvm.experimental.deoptimize needs a "deopt" bundle
            any # call void @llvm.memset.element.unordered.atomic.p0.i64(ptr %p, i8 0, i64 6, i32 3) # an element must have 1, 2, 4, 8 or 16 bytes, not 3
            any # musttail call void @f(ptr %p) [ "deopt"() ] # a musttail call leaves no frame for a "deopt" bundle to describe
            """)
    void aFaultyRequestIsRefused(String strategy, String call, String message) {
        String text = "define void @f(ptr %p) gc \"" + strategy + "\" {\n%a = alloca ptr\n" + call + "\nret void\n}";
        assertThat(Platform.X86_64
                        .compiler()
                        .build()
                        .compile("t", text)
                        .diagnostics()
                        .get(0)
                        .toString())
                .startsWith("t:3:1: error: " + message + "\n");
    }

    private static List<StackMaps.Site> sites(Inlay.Builder compiler, String text) {
        byte[] object =
                compiler.output(Inlay.Output.OBJECT).build().compile("t", text).bytes();
        return StackMaps.ofElf(object).functions().get(0).sites();
    }
}
