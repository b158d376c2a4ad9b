package dev.inlay.internal.cli;

import dev.inlay.api.InternalCompilerException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Saves what a report of an internal error needs, as one file of IR. */
final class Reproducer {
    private Reproducer() {}

    /** Writes the file, and says where. */
    static String save(InternalCompilerException crash, String flags) {
        StringWriter notes = new StringWriter().append("flags: " + flags + "\n");
        crash.printStackTrace(new PrintWriter(notes));
        String comment = "\n" + notes.toString().replaceAll("(?m)^", "; ");
        try {
            Path file = Files.createTempFile("inlay-crash-", ".ll");
            Files.write(file, crash.reproducer());
            Files.write(file, comment.getBytes(StandardCharsets.UTF_8), StandardOpenOption.APPEND);
            return "This is a bug in Inlay. " + file + " reproduces it, and ends with the flags and the trace.";
        } catch (IOException failure) {
            return "This is a bug in Inlay. No file to reproduce it could be written: " + failure.getMessage();
        }
    }
}
