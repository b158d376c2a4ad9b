package dev.inlay.internal.tools.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Nested lists of numbers and texts, as JSON that can stand in a script element. */
final class Json {
    private final Map<Object, Integer> places = new HashMap<>();
    private final List<Object> pool = new ArrayList<>();

    /** The place of a value in the pool, which holds once what recurs. */
    int pooled(Object value) {
        return places.computeIfAbsent(value, unused -> {
            pool.add(value);
            return pool.size() - 1;
        });
    }

    List<Object> pool() {
        return pool;
    }

    static void write(Object value, StringBuilder out) {
        if (value instanceof List<?> items) {
            out.append('[');
            for (int index = 0; index < items.size(); index++) {
                write(items.get(index), out.append(index == 0 ? "" : ","));
            }
            out.append(']');
        } else if (value instanceof String text) {
            out.append('"');
            for (int index = 0; index < text.length(); index++) {
                char letter = text.charAt(index);
                if (letter < ' ' || letter == '"' || letter == '\\' || letter == '<') {
                    out.append("\\u%04x".formatted((int) letter));
                } else {
                    out.append(letter);
                }
            }
            out.append('"');
        } else {
            out.append(value);
        }
    }
}
