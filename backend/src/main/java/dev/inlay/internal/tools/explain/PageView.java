package dev.inlay.internal.tools.explain;

import dev.inlay.dsl.internal.table.Origin;
import dev.inlay.internal.tools.explain.Explanation.Candidate;
import dev.inlay.internal.tools.explain.Explanation.Decision;
import dev.inlay.internal.tools.explain.Explanation.Line;
import dev.inlay.internal.tools.explain.Explanation.Tile;
import java.util.List;

/** An explanation as one page: a column for each stage, and below them the choices behind what was clicked. */
final class PageView {
    private final Markup page = new Markup();

    private PageView() {}

    static String of(Explanation explanation) {
        PageView view = new PageView();
        view.write(explanation);
        return view.page.toString();
    }

    private void write(Explanation explanation) {
        page.add(
                "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>%s · Inlay</title>\n<style>\n",
                explanation.function());
        page.include("page.css");
        page.add(
                "</style>\n<header><h1>%s</h1><span>%s</span></header>\n<main>\n",
                explanation.function(), explanation.target());
        listing("ir", "IR", explanation.ir());
        startColumn("dag", "DAG, a colour for each tile");
        explanation.blocks().forEach((block, nodes) -> {
            page.add("<div class=\"label\">b%s:</div>\n", block);
            new BlockDrawing(nodes).draw(page);
        });
        page.add("</div></section>\n");
        listing("selected", "Before allocation", explanation.selected());
        listing("emitted", "After allocation", explanation.emitted());
        page.add(
                "</main>\n<footer id=\"choices\" aria-live=\"polite\"><p>Click an instruction or a node. The arrow keys then step through its column.</p></footer>\n");
        explanation.tiles().forEach(this::choices);
        page.add("<script>\n");
        page.include("page.js");
        page.add("</script>\n</html>\n");
    }

    private void startColumn(String id, String title) {
        page.add("<section><h2>%s</h2><div class=\"column\" id=\"%s\" tabindex=\"0\">\n", title, id);
    }

    private void listing(String id, String title, List<Line> lines) {
        startColumn(id, title);
        for (Line line : lines) {
            page.open("div", line.isLabel() ? "label" : "item", line.instruction(), line.tile());
            page.add(">%s</div>\n", line.text());
        }
        page.add("</div></section>\n");
    }

    private void choices(int root, Tile tile) {
        page.add("<template id=\"tile%s\"><table>", root);
        for (Decision decision : tile.decisions()) {
            page.add("<tbody><tr><th colspan=\"4\">%s", decision.subject());
            for (Candidate candidate : decision.candidates()) {
                Origin origin = candidate.origin();
                page.add(
                        "<tr><td>%s<td>%s<td>%s<td>%s",
                        origin.variant(), origin.pattern(), candidate.outcome(), origin.file());
            }
        }
        page.add("</table></template>\n");
    }
}
