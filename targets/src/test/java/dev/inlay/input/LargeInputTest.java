package dev.inlay.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import dev.inlay.testing.Platform;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class LargeInputTest {
    /** Recursion to this depth does not fit {@link #SMALL_STACK}. */
    private static final int DEEP = 3000;

    private static final int SMALL_STACK = 192 << 10;

    /** Enough to run out of registers and of short offsets. */
    private static final int WIDE = 300;

    static List<Shape> shapes() {
        return Shape.ALL;
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void noStageRecursesToTheDepthOfTheInput(Shape shape) throws InterruptedException, ExecutionException {
        compileOnSmallStack(shape, 2);
    }

    @Tag("long")
    @ParameterizedTest
    @MethodSource("shapes")
    void norDoesTheOptimiser(Shape shape) throws InterruptedException, ExecutionException {
        compileOnSmallStack(shape, 3);
    }

    @Test
    void theOptimisersOutputDoesNotDependOnTheThreads() {
        String program = programOfAllShapes();
        Inlay.Builder compiler = Inlay.builder().target("x86_64").optimization(3);
        assertThat(compiler.threads(4).build().compile("all.ll", program).bytes())
                .isNotEmpty()
                .isEqualTo(
                        compiler.threads(1).build().compile("all.ll", program).bytes());
    }

    private static void compileOnSmallStack(Shape shape, int level) throws InterruptedException, ExecutionException {
        Inlay inlay =
                Inlay.builder().target("x86_64").optimization(level).threads(1).build();
        FutureTask<Result> task = new FutureTask<>(() -> inlay.compile("deep.ll", shape.text(DEEP)));
        new Thread(null, task, "small stack", SMALL_STACK).start();
        assertThat(task.get().diagnostics()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void optimisingChangesNoResult(Platform platform, @TempDir Path folder) {
        String program = programOfAllShapes();
        String plain = platform.compileAndRun(folder, platform.compiler().optimization(0), program);
        assertThat(plain).hasLineCount(Shape.ALL.size());
        assertThat(platform.compileAndRun(folder, platform.compiler(), program)).isEqualTo(plain);
        if (platform == Platform.host()) {
            assertThat(platform.compileAndRun(folder, platform.compiler().optimization(3), program))
                    .isEqualTo(plain);
        }
    }

    private static String programOfAllShapes() {
        StringBuilder program = new StringBuilder("""
                @memory = global [1024 x i64] zeroinitializer
                @format = constant [5 x i8] c"%lx\\0A\\00"
                declare i32 @printf(ptr, ...)
                declare i32 @__gcc_personality_v0(...)
                """);
        StringBuilder main = new StringBuilder("define i32 @main() {\n");
        for (Shape shape : Shape.ALL) {
            program.append(shape.text(WIDE)
                    .replaceFirst("declare .*", "")
                    .replaceAll("@(run|step|peek)", "@" + shape.name() + ".$1"));
            main.append("%%%1$s = call i64 @%1$s.run(i64 1, ptr @memory)\n".formatted(shape.name()));
            main.append("call i32 (ptr, ...) @printf(ptr @format, i64 %" + shape.name() + ")\n");
        }
        return program.append(main).append("ret i32 0\n}\n").toString();
    }
}
