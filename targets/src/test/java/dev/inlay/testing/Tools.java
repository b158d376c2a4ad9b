package dev.inlay.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the machine's programs for a test. A test that needs one that is absent is skipped. */
public final class Tools {
    private static final int SECONDS = 120;

    private Tools() {}

    /** What a program did. Its standard error is part of the output. */
    public record Finished(int status, String output) {}

    /** A folder of {@code examples}, whether the tests run in the project's root or in their module. */
    public static Path example(String name) {
        Path here = Path.of("examples", name);
        return (Files.isDirectory(here) ? here : Path.of("..").resolve(here)).toAbsolutePath();
    }

    public static boolean has(String program) {
        return find(program).isPresent();
    }

    public static Optional<Path> find(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder).resolve(program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Runs a program that must succeed, and gives its output. */
    public static String run(Path folder, String... command) {
        Finished finished = attempt(folder, List.of(command));
        assertThat(finished.status())
                .as("status of %s, which printed:%n%s", List.of(command), finished.output())
                .isZero();
        return finished.output();
    }

    public static Finished attempt(Path folder, List<String> command) {
        assumeTrue(has(command.get(0)), command.get(0) + " is not installed");
        try {
            Path log = Files.createTempFile(folder, "output", ".txt");
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            process.getOutputStream().close();
            boolean ended = process.waitFor(SECONDS, TimeUnit.SECONDS);
            process.destroyForcibly();
            assertThat(ended).as("%s ends", command).isTrue();
            return new Finished(process.exitValue(), new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException(interrupted);
        }
    }
}
