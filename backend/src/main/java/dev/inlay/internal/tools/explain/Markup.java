package dev.inlay.internal.tools.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Objects;

/** HTML under construction. Every argument is escaped, so a name from the input stays text. */
final class Markup {
    private final StringBuilder out = new StringBuilder();

    /** Appends a template in which each {@code %s} stands for an argument. */
    void add(String template, Object... arguments) {
        out.append(
                template.formatted(Arrays.stream(arguments).map(Markup::escape).toArray()));
    }

    /** Adds an attribute to the open tag, unless its value is empty. */
    void attribute(String name, Object value) {
        if (!value.equals("")) {
            out.append(' ').append(name).append("=\"").append(escape(value)).append('"');
        }
    }

    /** Appends data for the page's script. */
    void data(Object value) {
        Json.write(value, out.append("<script id=\"data\" type=\"application/json\">"));
        out.append("</script>\n");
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
