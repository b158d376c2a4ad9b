package dev.inlay.internal.tools.explain;

import static dev.inlay.internal.tools.explain.Explanation.ABSENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** HTML under construction. Every argument is escaped, so a name from the input stays text. */
final class Markup {
    private static final int COLOURS = 8;

    private final StringBuilder out = new StringBuilder();
    private final Map<Integer, Integer> colours = new HashMap<>();

    /** Appends a template in which each {@code %s} stands for an argument. */
    void add(String template, Object... arguments) {
        out.append(
                template.formatted(Arrays.stream(arguments).map(Markup::escape).toArray()));
    }

    /** Opens an element that takes part in marking, and leaves its tag open for more attributes. */
    void open(String element, String kind, int instruction, int tile) {
        // Tiles take the colours in turn, so that neighbours differ.
        String colour = tile == ABSENT ? "" : " c" + colours.computeIfAbsent(tile, unused -> colours.size() % COLOURS);
        add("<%s class=\"%s\"", element, kind + colour);
        if (instruction != ABSENT) {
            add(" data-ir=\"%s\"", instruction);
        }
        if (tile != ABSENT) {
            add(" data-tile=\"%s\"", tile);
        }
    }

    /** Appends one of the page's own files as it is. */
    void include(String resource) {
        try (InputStream in = Objects.requireNonNull(Markup.class.getResourceAsStream(resource))) {
            out.append(new String(in.readAllBytes(), UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String escape(Object value) {
        return value.toString()
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
