package dev.inlay.internal.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * The streams that a command talks through, and the process that they belong to.
 *
 * @param interactive whether a person is watching, so that progress is worth showing
 */
public record Terminal(InputStream in, PrintStream out, PrintStream err, boolean interactive, Environment environment) {
    /** For a command of this process's own. */
    public Terminal(InputStream in, PrintStream out, PrintStream err, boolean interactive) {
        this(in, out, err, interactive, new Environment());
    }

    static Terminal system() {
        // The launcher knows whether standard error is a terminal; the JVM does not.
        return new Terminal(
                System.in, utf8(FileDescriptor.out), utf8(FileDescriptor.err), Boolean.getBoolean("inlay.interactive"));
    }

    private static PrintStream utf8(FileDescriptor descriptor) {
        return new PrintStream(new FileOutputStream(descriptor), true, StandardCharsets.UTF_8);
    }
}
