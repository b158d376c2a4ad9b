package dev.inlay.internal.tools.explain;

import static java.util.stream.Collectors.joining;

import dev.inlay.internal.tools.explain.Explanation.Account;
import dev.inlay.internal.tools.explain.Explanation.Candidate;
import dev.inlay.internal.tools.explain.Explanation.Decision;
import dev.inlay.internal.tools.explain.Explanation.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An explanation as one page: a column for each stage, and below them the choices behind what was clicked.
 *
 * <p>Only the listings are markup, so that the browser can search them. The drawings and the choices are data, which
 * the script turns into elements when they are to be seen.
 */
final class PageView {
    private static final int COLOURS = 8;
    /** The browser lays out a run of this many lines only when it comes into view. */
    private static final int LINES_PER_RUN = 100;

    private final Markup page = new Markup();
    private final Json json = new Json();
    private final Map<Integer, Integer> colours = new HashMap<>();

    private PageView() {}

    static String of(Explanation explanation) {
        PageView view = new PageView();
        view.write(explanation);
        return view.page.toString();
    }

    private void write(Explanation explanation) {
        // Tiles take the colours in turn, so that neighbours differ.
        explanation
                .blocks()
                .values()
                .forEach(nodes -> nodes.stream()
                        .filter(node -> node.tile() == node.id())
                        .forEach(node -> colours.put(node.id(), colours.size() % COLOURS)));
        page.add(
                "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>%s · Inlay</title>\n<style>\n",
                explanation.function());
        page.include("page.css");
        page.add(
                "</style>\n<header><h1>%s</h1><span>%s</span></header>\n<main>\n",
                explanation.function(), explanation.target());
        listing("ir", "IR", explanation.ir());
        startColumn("dag", "DAG, a colour for each tile");
        List<Object> drawings = new ArrayList<>();
        explanation.blocks().forEach((block, nodes) -> {
            BlockDrawing drawing = new BlockDrawing(nodes);
            page.add(
                    "<div class=\"label\">b%s:</div><div class=\"drawing\" style=\"width:%spx;height:%spx\"></div>\n",
                    block, drawing.width(), drawing.height());
            drawings.add(List.of(drawing.boxes(), drawing.edges()));
        });
        page.add("</div></section>\n");
        listing("selected", "Before allocation", explanation.selected());
        listing("emitted", "After allocation", explanation.emitted());
        page.add(
                "</main>\n<footer id=\"choices\" aria-live=\"polite\"><p>Click an instruction or a node. The arrow keys then step through its column.</p></footer>\n");
        List<Object> tiles = new ArrayList<>();
        explanation
                .tiles()
                .forEach((root, tile) -> tiles.add(List.of(
                        root,
                        colours.getOrDefault(root, 0),
                        json.pooled(tile.notes()),
                        tile.decisions().stream().map(this::decision).toList())));
        page.data(List.of(drawings, tiles, json.pool()));
        page.add("<script>\n");
        page.include("page.js");
        page.add("</script>\n</html>\n");
    }

    private void startColumn(String id, String title) {
        page.add("<section><h2>%s</h2><div class=\"column\" id=\"%s\" tabindex=\"0\">\n", title, id);
    }

    private void listing(String id, String title, List<Line> lines) {
        startColumn(id, title);
        for (int first = 0; first < lines.size(); first += LINES_PER_RUN) {
            page.add("<div class=\"run\">");
            lines.subList(first, Math.min(lines.size(), first + LINES_PER_RUN))
                    .forEach(line -> line(line, !id.equals("ir")));
            page.add("</div>");
        }
        page.add("</div></section>\n");
    }

    private void line(Line line, boolean coloured) {
        Account account = line.account();
        String colour = coloured && !account.tiles().isEmpty()
                ? " c" + colours.getOrDefault(account.tiles().get(0), 0)
                : "";
        page.add("<div class=\"%s\"", line.isLabel() ? "label" : "item" + colour);
        page.attribute("data-ir", account.instruction() == Explanation.ABSENT ? "" : account.instruction());
        page.attribute(
                "data-tiles", account.tiles().stream().map(String::valueOf).collect(joining(" ")));
        page.attribute("data-role", account.role());
        page.attribute("data-notes", account.notes().isEmpty() ? "" : json.pooled(account.notes()));
        page.add(">%s</div>\n", line.text());
    }

    private List<Object> decision(Decision decision) {
        return List.of(
                decision.subject(),
                json.pooled(decision.candidates().stream().map(this::candidate).toList()));
    }

    private List<Integer> candidate(Candidate candidate) {
        var origin = candidate.origin();
        return List.of(
                json.pooled(origin.variant()),
                json.pooled(origin.pattern()),
                json.pooled(candidate.outcome()),
                json.pooled(origin.position()));
    }
}
