package dev.inlay.api;

import dev.inlay.internal.driver.Outcome;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A message about the input. */
public final class Diagnostic {
    /** What a message is. */
    public enum Severity {
        /** The input is wrong or not supported. */
        ERROR,
        /** A second place that the error before it concerns. */
        NOTE,
        /** Something that the user should know, although compiling succeeds. */
        WARNING
    }

    /** How many characters of a long line are shown on each side of the caret. */
    private static final int CONTEXT = 80;

    private final Severity severity;
    private final String file;
    private final int line;
    private final int column;
    private final String message;
    private final @Nullable String sourceLine;

    private Diagnostic(Severity severity, Place place, String message) {
        this.severity = severity;
        this.file = place.file();
        this.line = place.line();
        this.column = place.column();
        this.message = message;
        this.sourceLine = place.lineText();
    }

    static List<Diagnostic> of(ModuleSource source, List<CompileError> errors) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (CompileError error : errors) {
            diagnostics.add(new Diagnostic(Severity.ERROR, source.describe(error.position()), error.getMessage()));
            String note = error.note();
            if (note != null) {
                diagnostics.add(new Diagnostic(Severity.NOTE, source.describe(error.notePosition()), note));
            }
        }
        return diagnostics;
    }

    static List<Diagnostic> of(ModuleSource source, Outcome outcome) {
        List<Diagnostic> diagnostics = of(source, outcome.errors());
        for (CompileError warning : outcome.warnings()) {
            diagnostics.add(
                    new Diagnostic(Severity.WARNING, source.describe(warning.position()), warning.getMessage()));
        }
        return diagnostics;
    }

    /** Whether it is an error, a note or a warning. */
    public Severity severity() {
        return severity;
    }

    /** The name that the input was given. */
    public String file() {
        return file;
    }

    /** The line, counted from 1; 0 if the message concerns the whole input. */
    public int line() {
        return line;
    }

    /** The column in characters, counted from 1; 0 if it is not known, or the message concerns the whole input. */
    public int column() {
        return column;
    }

    /** The message alone. */
    public String message() {
        return message;
    }

    /** {@code file:line:column: error: message}, then the source line, if it is at hand, with a caret under the column. */
    @Override
    public String toString() {
        String what = ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + message;
        String place = file + (line == 0 ? "" : ":" + line) + (column == 0 ? "" : ":" + column);
        return sourceLine == null ? place + what : place + what + "\n" + excerpt(sourceLine);
    }

    private String excerpt(String sourceLine) {
        int[] characters = sourceLine.codePoints().toArray();
        int from = Math.max(0, column - 1 - CONTEXT);
        int to = column == 0 ? characters.length : Math.min(characters.length, column + CONTEXT);
        StringBuilder text = new StringBuilder(from > 0 ? "..." : "");
        StringBuilder caret = new StringBuilder(from > 0 ? "   " : "");
        for (int index = from; index < to; index++) {
            int character = characters[index];
            // A control character from the input must not act on the terminal.
            text.appendCodePoint(character != '\t' && Character.isISOControl(character) ? '?' : character);
            if (index < column - 1) {
                caret.append(character == '\t' ? '\t' : ' ');
            }
        }
        return column == 0 ? text.toString() : text + (to < characters.length ? "...\n" : "\n") + caret + "^";
    }
}
