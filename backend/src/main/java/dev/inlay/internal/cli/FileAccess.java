package dev.inlay.internal.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Reads and writes the files that a command names. A failure is a {@link Refusal} that names the file. */
final class FileAccess {
    /** The name of standard input and of standard output. */
    static final String STANDARD = "-";

    /** The most that an array holds. */
    private static final long LARGEST_INPUT = Integer.MAX_VALUE - 16;

    private FileAccess() {}

    static byte[] read(String name, Terminal terminal) {
        try {
            return name.equals(STANDARD) ? terminal.in().readAllBytes() : read(name);
        } catch (IOException failure) {
            throw Refusal.input("cannot read standard input: " + reason(failure));
        }
    }

    static byte[] read(String name) {
        if (new File(name).length() > LARGEST_INPUT) {
            throw Refusal.input("cannot read " + name + ": the limit is 2 GB");
        }
        try {
            return Files.readAllBytes(Path.of(name));
        } catch (IOException | InvalidPathException failure) {
            throw Refusal.input("cannot read " + name + ": " + reason(failure));
        }
    }

    /** Replaces a regular file in one step. A device or a pipe is written to. */
    static void write(String name, byte[] bytes, Terminal terminal) {
        if (name.equals(STANDARD)) {
            terminal.out().write(bytes, 0, bytes.length);
            if (terminal.out().checkError()) {
                throw Refusal.input("cannot write to standard output");
            }
            return;
        }
        try {
            Path path = Path.of(name);
            boolean exists = Files.exists(path);
            if (exists
                    && (!Files.isRegularFile(path) || path.startsWith("/dev/stdout") || path.startsWith("/dev/fd"))) {
                Files.write(path, bytes);
            } else {
                replace(exists ? path.toRealPath() : path, bytes);
            }
        } catch (IOException | InvalidPathException failure) {
            throw Refusal.input("cannot write " + name + ": " + reason(failure));
        }
    }

    private static void replace(Path path, byte[] bytes) throws IOException {
        String unique = Long.toHexString(System.nanoTime()) + "-"
                + Thread.currentThread().hashCode();
        Path draft = path.resolveSibling(".inlay-" + unique);
        try {
            Files.write(draft, bytes, StandardOpenOption.CREATE_NEW);
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            draft.toFile().delete();
        }
    }

    private static String reason(Exception failure) {
        if (failure instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        }
        return String.valueOf(failure instanceof FileSystemException known ? known.getReason() : failure.getMessage());
    }
}
