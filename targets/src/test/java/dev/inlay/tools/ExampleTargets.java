package dev.inlay.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.processor.InlayProcessor;
import dev.inlay.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Builds the targets under {@code examples}. */
public final class ExampleTargets {
    private ExampleTargets() {}

    /** Compiles an example's sources, each changed by the edit, and gives a loader that sees the target. */
    public static URLClassLoader build(String example, UnaryOperator<String> edit, Path folder) throws IOException {
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> files = Files.list(Tools.example(example).resolve("src/main/java/example/" + example))) {
            for (Path file : files.toList()) {
                sources.add(Files.writeString(folder.resolve(file.getFileName()), edit.apply(Files.readString(file))));
            }
        }
        return build(sources, folder);
    }

    /** Compiles a target's sources into a folder, and gives a loader that sees the target. */
    public static URLClassLoader build(List<Path> sources, Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-d", folder.toString(), "-implicit:class"));
        arguments.addAll(
                List.of("-cp", System.getProperty("java.class.path"), "-processor", InlayProcessor.class.getName()));
        sources.forEach(source -> arguments.add(source.toString()));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, ExampleTargets.class.getClassLoader());
    }
}
