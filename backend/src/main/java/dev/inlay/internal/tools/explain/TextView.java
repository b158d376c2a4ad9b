package dev.inlay.internal.tools.explain;

import static dev.inlay.internal.tools.explain.Explanation.ABSENT;

import dev.inlay.internal.tools.explain.Explanation.Candidate;
import dev.inlay.internal.tools.explain.Explanation.Decision;
import dev.inlay.internal.tools.explain.Explanation.Line;
import dev.inlay.internal.tools.explain.Explanation.Node;
import dev.inlay.internal.tools.explain.Explanation.Tile;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An explanation for a terminal: the stages one after another, with the selector's choices under their nodes. */
final class TextView {
    private final StringBuilder out = new StringBuilder();

    private TextView() {}

    static String of(Explanation explanation) {
        TextView view = new TextView();
        view.listing("IR", explanation.ir());
        view.out
                .append("; DAG, with the patterns tried for ")
                .append(explanation.target())
                .append('\n');
        explanation.blocks().forEach((block, nodes) -> view.block(block, nodes, explanation.tiles()));
        view.out.append('\n');
        view.listing("Before allocation", explanation.selected());
        view.listing("After allocation", explanation.emitted());
        return view.out.toString();
    }

    private void listing(String title, List<Line> lines) {
        out.append("; ").append(title).append('\n');
        for (Line line : lines) {
            String text = line.isLabel() ? line.text() : "  " + line.text();
            Stream<String> tiles = line.account().tiles().stream().map(tile -> "n" + tile);
            String comment = Stream.concat(tiles, Stream.of(line.account().role()))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", "));
            out.append(comment.isEmpty() ? text : "%-52s ; %s".formatted(text, comment))
                    .append('\n');
        }
        out.append('\n');
    }

    private void block(int block, List<Node> nodes, Map<Integer, Tile> tiles) {
        out.append('b').append(block).append(":\n");
        for (Node node : nodes) {
            boolean folded = node.tile() != ABSENT && node.tile() != node.id();
            out.append("  ")
                    .append(node.text())
                    .append(folded ? " ; folded into n" + node.tile() : "")
                    .append('\n');
            Tile tile = tiles.get(node.id());
            if (tile == null) {
                continue;
            }
            tile.notes().forEach(note -> out.append("      ").append(note).append('\n'));
            for (Decision decision : tile.decisions()) {
                if (!decision.subject().equals(node.text())) {
                    out.append("      ").append(decision.subject()).append('\n');
                }
                for (Candidate candidate : decision.candidates()) {
                    out.append("        %-28s %s: %s\n"
                            .formatted(
                                    candidate.origin().variant(),
                                    candidate.origin().pattern(),
                                    candidate.outcome()));
                }
            }
        }
    }
}
