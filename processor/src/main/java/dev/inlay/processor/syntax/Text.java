package dev.inlay.processor.syntax;

import org.jspecify.annotations.Nullable;

/** A string from an annotation. Its place is null only if it has no source, as in a test of a parser. */
public record Text(String value, @Nullable Place place) {
    public boolean isBlank() {
        return value.isBlank();
    }

    public Span at(int offset) {
        return new Span(this, offset);
    }

    public Problem problem(Problem.Tag tag, String message) {
        return new Problem(tag, place, message);
    }
}
