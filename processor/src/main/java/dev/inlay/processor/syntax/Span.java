package dev.inlay.processor.syntax;

/** A position inside a string. */
public record Span(Text text, int offset) {
    /** A problem that quotes the string and points at the position. */
    public Problem problem(Problem.Tag tag, String message) {
        String quoted = text.value().replaceAll("\\s", " ");
        String pointer = "\n  %s\n  %s^ column %d".formatted(quoted, " ".repeat(offset), offset + 1);
        return new Problem(tag, text.place(), message + pointer);
    }
}
