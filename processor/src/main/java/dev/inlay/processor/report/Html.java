package dev.inlay.processor.report;

import java.util.List;
import java.util.stream.Stream;

/** Builds markup. Tags and attribute names come from this package, and everything else is escaped. */
final class Html {
    private final StringBuilder page = new StringBuilder();

    /** Opens an element; the attributes are names and values in turn. */
    Html open(String tag, String... attributes) {
        page.append('<').append(tag);
        for (int index = 0; index < attributes.length; index += 2) {
            page.append(' ').append(attributes[index]).append("=\"");
            text(attributes[index + 1]).page.append('"');
        }
        page.append('>');
        return this;
    }

    Html close(String... tags) {
        Stream.of(tags).forEach(tag -> page.append("</").append(tag).append('>'));
        return this;
    }

    Html text(String text) {
        page.append(text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
        return this;
    }

    Html element(String tag, String text, String... attributes) {
        return open(tag, attributes).text(text).close(tag);
    }

    /** A row of cells that all have one tag. */
    Html row(String cell, List<String> texts) {
        open("tr");
        texts.forEach(text -> element(cell, text));
        return close("tr").raw("\n");
    }

    Html link(String text, String id) {
        return element("a", text, "href", "#" + id);
    }

    /** A link that makes a search in a section. */
    Html search(String text, String section, String query) {
        return element("a", text, "href", "#" + section, "data-find", query);
    }

    /** Opens a part that unfolds, under a heading of three pieces. */
    Html openGroup(String id, String name, String note, String aside) {
        open("details", "class", "group", "id", id).open("summary");
        return element("b", name).element("code", note).element("i", aside).close("summary");
    }

    /** Opens a table and its body. */
    Html openTable(List<String> columns) {
        return open("table").open("thead").row("th", columns).close("thead").open("tbody");
    }

    Html raw(String markup) {
        page.append(markup);
        return this;
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
