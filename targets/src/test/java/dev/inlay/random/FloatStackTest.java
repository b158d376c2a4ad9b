package dev.inlay.random;

import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Random functions on the x87 stack print what GCC's build of them does. {@code -Dseeds=N} asks for more. */
class FloatStackTest {
    private static final int SEEDS = Integer.getInteger("seeds", 60);

    @Test
    @Tag("long")
    void agreesWithTheCCompiler(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws IOException {
        StringBuilder ir = new StringBuilder("""
                declare void @show(x86_fp80)
                declare x86_fp80 @mean(x86_fp80, x86_fp80)
                """);
        StringBuilder c = new StringBuilder("void show(long double); long double mean(long double, long double);\n");
        StringBuilder main = new StringBuilder(FloatStackProgram.RUNTIME + "int main(void) {\n");
        for (int seed = 0; seed < SEEDS; seed++) {
            FloatStackProgram program = new FloatStackProgram(seed, "f" + seed);
            ir.append(program.ir());
            c.append(program.c());
            main.append("void f%d(void); puts(\"f%1$d\"); f%1$d();\n".formatted(seed));
        }
        Files.writeString(folder.resolve("test.ll"), ir);
        Files.writeString(folder.resolve("reference.c"), c);
        Files.writeString(folder.resolve("main.c"), main + "}\n");
        Tools.run(folder, X86_64.tool("gcc"), "-c", "main.c");
        Tools.run(folder, X86_64.tool("gcc"), "reference.c", "main.o", "-lm", "-o", "reference");
        String expected = X86_64.execute(folder.resolve("reference"));

        for (int level : new int[] {0, 2, 3}) {
            Inlay.Builder compiler = X86_64.compiler()
                    .optimization(level)
                    .output(level == 3 ? Inlay.Output.ASSEMBLY : Inlay.Output.OBJECT);
            assertThat(X86_64.compileAndRun(folder, compiler, ir.toString(), "main.o"))
                    .as("-O%d in %s", level, folder)
                    .isEqualTo(expected);
        }
    }
}
