package dev.inlay.gc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.Diagnostic;
import dev.inlay.api.Inlay;
import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.ir.Value;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A reference is either reported to the collector, or the function that holds it is refused. */
class LostRootsTest {
    @ParameterizedTest
    @EnumSource
    void referencesInAllocasFollowTheirObjects(Platform platform, @TempDir Path folder)
            throws IOException, URISyntaxException {
        assumeTrue(Tools.has(platform.tool("gcc")));
        Path example = Tools.example("gc");
        String ir = Files.readString(Path.of(
                LostRootsTest.class.getResource("/statepoints/stack-roots.ll").toURI()));
        Tools.run(
                folder,
                platform.tool("gcc"),
                "-funwind-tables",
                "-c",
                example.resolve("runtime.c").toString());
        for (int level : List.of(0, 2)) {
            Inlay.Builder compiler = platform.compiler().optimization(level).rewriteStatepoints(true);
            platform.compileAndRun(
                    folder,
                    compiler,
                    ir,
                    "runtime.o",
                    "-T",
                    example.resolve("stackmaps.ld").toString());
            assertThat(platform.execute(folder.resolve("test"), "GC_MODE=always")
                            .lines())
                    .containsExactlyInAnyOrder("sum 42", "sum 7", "8 collections");
        }
    }

    @ParameterizedTest
    @CsvSource({"true, false, the function has no statepoints", "false, true, the function has no gc attribute"})
    void aBuiltFunctionHoldsNoReferenceWithoutAStackMap(boolean collected, boolean rewrites, String message) {
        IrBuilder module = new IrBuilder();
        Procedure allocate = module.procedure("allocate", module.functionType(module.referenceType()));
        Procedure holder = module.procedure("holder", module.functionType(module.referenceType()));
        if (collected) {
            holder.collected();
        }
        Block entry = holder.newBlock();
        Value first = entry.call(allocate);
        entry.call(allocate);
        entry.ret(first);

        Inlay compiler = Platform.X86_64.compiler().rewriteStatepoints(rewrites).build();
        assertThat(compiler.compile("built", module).diagnostics().get(0).message())
                .contains(message);
    }

    /** The function has the attributes in the second column. Its lines are separated by semicolons, and REF is a reference. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            false # gc "any"            # call void @g(); store i8 0, REF %r                      # 2 # the reference '%r' is held across this call, which may collect, but the function has no statepoints
            true  # "inlay-check-roots" # call void @g(); store i8 0, REF %r                      # 2 # but the function has no gc attribute
            false # gc "any"            # %a = alloca REF; call void @take(ptr %a)                # 3 # a reference in a stack object is held across this call
            true  # gc "any"            # %a = alloca REF, i64 %n; call void @take(ptr %a)        # 2 # the references in an alloca outside the entry block or of variable size
            true  # gc "any"            # %a = alloca [99999999 x REF]; call void @take(ptr %a)   # 2 # an alloca that has more than 16384 of them
            true  # gc "any"            # %a = alloca i64; store REF %r, ptr %a; call void @take(ptr %a) # 3 # the collector would miss this reference
            true  # gc "any"            # %a = alloca {i64, REF}; store REF %r, ptr %a; call void @take(ptr %a) # 3 # the collector would miss this reference
            true  # gc "any"            # call void @g() returns_twice; store i8 0, REF %r        # 2 # which returns twice; keep it in an alloca
            """)
    void refusesWhatNoStackMapWouldDescribe(
            boolean rewrites, String attributes, String lines, int line, String message) {
        String ir = "define void @f(REF %r, i64 %n) " + attributes + " {\n" + lines.replace("; ", "\n")
                + "\nret void\n}\ndeclare void @g()\ndeclare void @take(ptr)\n";
        for (int level : List.of(0, 2)) {
            Inlay compiler = Platform.X86_64
                    .compiler()
                    .optimization(level)
                    .rewriteStatepoints(rewrites)
                    .build();
            List<Diagnostic> diagnostics = compiler.compile("test.ll", ir.replace("REF", "ptr addrspace(1)"))
                    .diagnostics();
            assertThat(diagnostics).isNotEmpty();
            assertThat(diagnostics.get(0).message()).contains(message);
            assertThat(diagnostics.get(0).line()).isEqualTo(line);
        }
    }
}
