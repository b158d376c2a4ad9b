package dev.inlay.internal.cli;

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
            return name.equals(STANDARD) ? terminal.in().readAllBytes() : read(name, terminal.environment());
        } catch (IOException failure) {
            throw Refusal.input("cannot read standard input: " + reason(failure));
        }
    }

    static byte[] read(String name, Environment environment) {
        try {
            Path path = environment.resolve(name);
            if (path.toFile().length() > LARGEST_INPUT) {
                throw Refusal.input("cannot read " + name + ": the limit is 2 GB");
            }
            return Files.readAllBytes(path);
        } catch (IOException | InvalidPathException failure) {
            throw Refusal.input("cannot read " + name + ": " + reason(failure));
        }
    }

    /** The length of a file; 0 if it cannot be read. */
    static long size(String name, Terminal terminal) {
        try {
            return terminal.environment().resolve(name).toFile().length();
        } catch (InvalidPathException unnamable) {
            return 0;
        }
    }

    /** Replaces a regular file in one step. A device or a pipe is written to. */
    static void write(String name, byte[] bytes, Terminal terminal) {
        write(name, bytes, false, terminal);
    }

    /** As {@link #write(String, byte[], Terminal)}; a new file is executable if that is asked for. */
    static void write(String name, byte[] bytes, boolean executable, Terminal terminal) {
        if (name.equals(STANDARD)) {
            terminal.out().write(bytes, 0, bytes.length);
            if (terminal.out().checkError()) {
                throw Refusal.input("cannot write to standard output");
            }
            return;
        }
        try {
            Path path = terminal.environment().resolve(name);
            boolean exists = Files.exists(path);
            if (exists
                    && (!Files.isRegularFile(path) || path.startsWith("/dev/stdout") || path.startsWith("/dev/fd"))) {
                Files.write(path, bytes);
            } else {
                replace(exists ? path.toRealPath() : path, bytes, executable, terminal.environment());
            }
        } catch (IOException | InvalidPathException failure) {
            throw Refusal.input("cannot write " + name + ": " + reason(failure));
        }
    }

    private static void replace(Path path, byte[] bytes, boolean executable, Environment environment)
            throws IOException {
        String unique = Long.toHexString(System.nanoTime()) + "-"
                + Thread.currentThread().hashCode();
        Path draft = path.resolveSibling(".inlay-" + unique);
        try {
            Files.write(draft, bytes, StandardOpenOption.CREATE_NEW);
            environment.setModes(draft, executable);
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
