package dev.inlay.internal.tools.selftest;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A temporary folder in which tools run. */
final class ScratchFolder implements AutoCloseable {
    private static final int MOST_MESSAGE_LINES = 8;

    private final Path folder = Files.createTempDirectory("inlay");

    /** What a tool did. One that ran out of time has not succeeded. */
    record Outcome(boolean succeeded, byte[] output, String messages) {}

    ScratchFolder() throws IOException {}

    /** Writes a file, and gives its full name. */
    String write(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes).toString();
    }

    String write(String name, String text) throws IOException {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    /** Runs a command in the caller's own folder, so that the relative paths in it keep their meaning. */
    Outcome run(List<String> command, int seconds) throws IOException {
        Path output = folder.resolve("output");
        Path messages = folder.resolve("messages");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(messages.toFile())
                .start();
        try {
            process.getOutputStream().close();
            boolean succeeded = process.waitFor(seconds, TimeUnit.SECONDS) && process.exitValue() == 0;
            String text = new String(Files.readAllBytes(messages), StandardCharsets.UTF_8);
            return new Outcome(
                    succeeded,
                    Files.readAllBytes(output),
                    text.lines().limit(MOST_MESSAGE_LINES).collect(Collectors.joining("\n")));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while " + command.get(0) + " ran");
        } finally {
            process.destroyForcibly();
        }
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }
}
