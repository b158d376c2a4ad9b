package dev.inlay.internal.tools.explain;

import dev.inlay.dsl.internal.table.Origin;
import java.util.List;
import java.util.Map;

/**
 * One function at four stages. What belongs together is linked by two ids, either of which may be absent: that of an
 * IR instruction, and that of a <em>tile</em>, the nodes that one pattern covers, named by its root.
 *
 * @param blocks the nodes of each block as the selector got them
 */
public record Explanation(
        String function,
        String target,
        List<Line> ir,
        Map<Integer, List<Node>> blocks,
        Map<Integer, Tile> tiles,
        List<Line> selected,
        List<Line> emitted) {

    static final int ABSENT = -1;

    /** A line of a listing. */
    record Line(String text, boolean isLabel, Account account) {
        static Line label(String text) {
            return new Line(text, true, Account.NONE);
        }
    }

    /**
     * Why a line is there.
     *
     * @param instruction the IR instruction that it is or serves
     * @param role a few words to show beside it, if no pattern made it as it is
     * @param notes what its tiles do not tell, in sentences
     */
    record Account(int instruction, List<Integer> tiles, String role, List<String> notes) {
        static final Account NONE = new Account(ABSENT, List.of(), "", List.of());

        Account withoutRole() {
            return new Account(instruction, tiles, "", notes);
        }
    }

    /**
     * A node of a block.
     *
     * @param label its operation and type
     * @param text all of it on one line
     * @param standsAlone whether it has several users or an effect of its own, and so is not part of a larger tree
     */
    record Node(
            int id,
            String label,
            String text,
            List<Operand> operands,
            boolean standsAlone,
            int instruction,
            int tile) {}

    /**
     * An operand of a node.
     *
     * @param local whether it comes earlier in the same block
     */
    record Operand(int node, String name, boolean local, int tile) {}

    /**
     * The decisions that made a tile: first for its root, then for the operands that it folds in.
     *
     * @param notes why a load in it or before it was not folded
     */
    record Tile(List<Decision> decisions, List<String> notes) {}

    /** The patterns whose shape fitted at one node, the chosen one first. */
    record Decision(String subject, List<Candidate> candidates) {}

    record Candidate(Origin origin, String outcome) {}

    /** The explanation as plain text. */
    public String text() {
        return TextView.of(this);
    }

    /** The explanation as one page that needs no other file. */
    public String page() {
        return PageView.of(this);
    }
}
