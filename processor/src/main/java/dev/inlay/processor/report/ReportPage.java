package dev.inlay.processor.report;

import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.generate.TableSet;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Description;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import javax.lang.model.element.Element;

/** The page of one target. It works without its script, which searches and unfolds. */
final class ReportPage {
    private static final List<String> SECTIONS =
            List.of("Operations", "Instructions", "Patterns", "Automaton", "Tables");

    private final Html html = new Html();
    private final ExpandedTarget built;

    private ReportPage(ExpandedTarget built) {
        this.built = built;
    }

    static String of(ExpandedTarget built, TableSet tables, Wording wording, Function<Element, String> sources)
            throws IOException {
        ReportPage page = new ReportPage(built);
        PatternViews patterns = new PatternViews(built, wording, page.html);
        page.head();
        page.section(
                "Operations",
                "How each is done with the baseline features. An expansion shows about how many instructions it takes, and unfolds to its formula.");
        OperationMatrix.write(built, patterns::mentions, page.html);
        page.section(
                "Instructions",
                "Each record, and the opcodes that it stands for. Shorter encodings come first, and a part that depends on the operands is shown in its most general form.");
        page.search("Search records, meanings, text and bits");
        InstructionTables.write(built, sources, page.html);
        page.section(
                "Patterns",
                "By the operation at the root. The cheapest cover wins, and a tie goes to the pattern listed first.");
        page.search("Search operations, types and records");
        patterns.writeTables(sources);
        page.section("Automaton", "Slot 0 is the root, and a tested node's operands take the next free slots.");
        page.search("Search paths, patterns and records");
        patterns.writeAutomaton();
        page.section("Tables", "A compile reads only the rows that it uses.");
        page.sizes(tables);
        return page.html
                .close("section")
                .open("script")
                .raw(resource("page.js"))
                .close("script", "body", "html")
                .raw("\n")
                .toString();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(ReportPage.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private void head() throws IOException {
        Description target = built.target();
        html.raw("<!DOCTYPE html>\n").open("html", "lang", "en").open("head").open("meta", "charset", "utf-8");
        html.open("meta", "name", "viewport", "content", "width=device-width");
        html.element("title", target.name() + " - Inlay")
                .open("style")
                .raw(resource("page.css"))
                .close("style", "head");
        html.open("body").open("header").element("h1", target.name()).open("nav");
        SECTIONS.forEach(name -> html.element("a", name, "href", "#" + name.toLowerCase(Locale.ROOT)));
        String counts = "%d instructions and %d rules give %d opcodes, %d patterns and %d states"
                .formatted(
                        target.instructions.size(),
                        target.rules.size(),
                        built.opcodes().all().size(),
                        built.automaton().patterns().size(),
                        built.automaton().states().size());
        html.close("nav").element("span", counts).close("header").raw("\n");
    }

    private void section(String name, String note) {
        if (!name.equals(SECTIONS.get(0))) {
            html.close("section");
        }
        html.open("section", "id", name.toLowerCase(Locale.ROOT))
                .element("h2", name)
                .element("p", note)
                .raw("\n");
    }

    private void search(String hint) {
        html.open("input", "type", "search", "placeholder", hint, "aria-label", hint)
                .element("output", "");
    }

    private void sizes(TableSet tables) {
        html.open("table", "class", "sizes").row("th", List.of("Table", "Rows", "Bytes"));
        for (Table table : Table.values()) {
            int bytes = tables.text(table).length();
            html.row(
                    "td",
                    List.of(
                            table.name().toLowerCase(Locale.ROOT),
                            Integer.toString(tables.rows(table).size()),
                            Integer.toString(bytes)));
        }
        html.close("table");
    }
}
