package dev.inlay.processor.report;

import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.generate.TableSet;
import dev.inlay.processor.match.Automaton.Branch;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Goal;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.syntax.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** The page of one target. It works without its script, which only searches. */
final class ReportPage {
    private static final List<String> SECTIONS =
            List.of("Operations", "Instructions", "Patterns", "Automaton", "Tables");

    private final Html html = new Html();
    private final ExpandedTarget built;
    private final Wording wording;
    private final Function<Element, String> sources;

    private ReportPage(ExpandedTarget built, Wording wording, Function<Element, String> sources) {
        this.built = built;
        this.wording = wording;
        this.sources = sources;
    }

    static String of(ExpandedTarget built, TableSet tables, Wording wording, Function<Element, String> sources)
            throws IOException {
        ReportPage page = new ReportPage(built, wording, sources);
        page.head();
        page.section(
                "Operations",
                "How each is done with the baseline features. An expansion shows about how many instructions it takes, and unfolds to its formula.");
        OperationMatrix.write(built, page.html);
        page.section("Instructions", "Each record, and the opcodes that it stands for. Shorter encodings come first.");
        page.instructions();
        page.section(
                "Patterns",
                "By the operation at the root. The cheapest cover wins, and a tie goes to the pattern listed first.");
        page.patterns();
        page.section("Automaton", "Slot 0 is the root, and a tested node's operands take the next free slots.");
        built.patterns().goals().forEach(goal -> page.state(built.automaton().start(goal)));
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

    private void group(String name, String note, String aside, List<String> columns, Stream<List<String>> rows) {
        html.open("details", "class", "group")
                .open("summary")
                .element("b", name)
                .element("code", note)
                .element("i", aside)
                .close("summary");
        html.open("table").open("thead").row("th", columns).close("thead").open("tbody");
        rows.forEach(row -> html.row("td", row));
        html.close("tbody", "table", "details");
    }

    private void instructions() {
        search("Search records, meanings and text");
        Map<String, List<Opcode>> byRecord = built.opcodes().all().stream()
                .collect(Collectors.groupingBy(opcode -> opcode.declaration().name()));
        for (Declaration.Instruction instruction : built.target().instructions.values()) {
            Stream<Statement> meaning =
                    Stream.concat(instruction.means().stream(), Stream.ofNullable(instruction.intrinsic()));
            group(
                    instruction.name(),
                    meaning.findFirst()
                            .map(first -> first.value().span().text().value())
                            .orElse(""),
                    sources.apply(instruction.element()),
                    List.of("Opcode", "Means", "Text", "Encoding", "Cost", "Features"),
                    byRecord.getOrDefault(instruction.name(), List.of()).stream()
                            .map(opcode -> List.of(
                                    opcode.variant.name(),
                                    Wording.meaning(opcode),
                                    Wording.text(opcode),
                                    wording.encodings(opcode),
                                    Integer.toString(opcode.cost),
                                    String.join(" ", built.target().featureNames(opcode.variant.features())))));
        }
    }

    private void patterns() {
        search("Search operations, types and records");
        Map<String, List<Pattern>> byRoot = new TreeMap<>();
        for (Goal goal : built.patterns().goals()) {
            for (Pattern pattern : goal.patterns) {
                String root = goal.number == Header.REGISTER_GOAL ? rootOf(pattern.tree()) : goal.name;
                byRoot.computeIfAbsent(root, unused -> new ArrayList<>()).add(pattern);
            }
        }
        byRoot.forEach((root, patterns) -> group(
                root,
                "",
                Integer.toString(patterns.size()),
                List.of("Shape", "Conditions", "Record", "Emits", "Cost", "Source"),
                patterns.stream()
                        .map(pattern -> List.of(
                                pattern.clause().toString(),
                                wording.conditions(pattern),
                                pattern.variant().name() + (pattern.derived() ? ", derived" : ""),
                                Wording.steps(pattern),
                                Integer.toString(pattern.cover().cost()),
                                sources.apply(pattern.variant().declaration().element())))));
    }

    private static String rootOf(Tree tree) {
        return tree instanceof Tree.Hole hole
                ? hole.kind().name()
                : State.describe(tree.key()).split("\\.", -1)[0];
    }

    private void state(Branch state) {
        html.open("details", "class", "state").element("summary", state.test);
        state.matches.forEach(match ->
                html.element("div", wording.line(built.automaton().patterns().get(match))));
        state.successors().forEach(this::state);
        html.close("details").raw("\n");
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
