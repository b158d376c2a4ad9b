package dev.inlay.api.ir;

import dev.inlay.internal.ir.Type;
import java.nio.charset.StandardCharsets;

/** Checks of the builder's arguments. */
final class Checks {
    private Checks() {}

    static void require(boolean holds, String expectation, Object found) {
        if (!holds) {
            throw new IllegalArgumentException(expectation + ", but found " + found);
        }
    }

    static void requireType(Value value, Type wanted) {
        if (value.type != wanted) {
            throw new IllegalArgumentException("expected a value of type " + wanted + ", but found " + value.type);
        }
    }

    /** A Java string as the model holds it: one character for each byte of its UTF-8. */
    static String raw(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }
}
