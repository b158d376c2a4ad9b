package dev.inlay.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds into folders, as Maven and an IDE do. */
class RebuildTest {
    private static final String EXTRA = """
            package toy;

            @dev.inlay.dsl.Instruction(means = "d = %s(a)", asm = "x {d}, {a}", bits = "0x77; 00 {d} {a}")
            record Extra(@dev.inlay.dsl.Def Toy.Gpr d, Toy.Gpr a) {}
            """;

    @TempDir
    Path module;

    private void compile(Path... sources) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        String classes =
                Files.createDirectories(module.resolve("target/classes")).toString();
        String generated =
                Files.createDirectories(module.resolve("target/generated")).toString();
        String path = classes + File.pathSeparator + System.getProperty("java.class.path");
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavaCompiler.CompilationTask task = javac.getTask(
                    null,
                    files,
                    null,
                    List.of("-d", classes, "-s", generated, "-cp", path),
                    null,
                    files.getJavaFileObjects(sources));
            task.setProcessors(List.of(new InlayProcessor()));
            assertThat(task.call()).isTrue();
        }
    }

    @Test
    void recompilingOneFileSeesTheOthersAndChangesOnlyItsOwnLines() throws IOException {
        Path listing = module.resolve("target/inlay-report/toy/matcher.txt");
        Path extra = module.resolve("Extra.java");
        compile(
                Files.writeString(module.resolve("Toy.java"), Sources.TOY),
                Files.writeString(extra, EXTRA.formatted("ctlz")));
        String before = Files.readString(listing);

        compile(Files.writeString(extra, EXTRA.formatted("cttz")));

        assertThat(before).contains("d = ctlz.i32(a) => Extra");
        assertThat(Files.readString(listing)).isEqualTo(before.replace("ctlz", "cttz"));
        assertThat(module.resolve("target/classes/META-INF/services/dev.inlay.target.Target"))
                .hasContent("toy.ToyTarget");
    }
}
