package dev.inlay.internal.tools.explain;

import static dev.inlay.internal.tools.explain.Explanation.ABSENT;

import dev.inlay.internal.tools.explain.Explanation.Node;
import dev.inlay.internal.tools.explain.Explanation.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Draws one block's nodes as a graph in which values flow downward. A node with one user sits above it, in a tree;
 * trees fill rows in source order; and a curve carries a shared value from its tree to each later one that uses it.
 */
final class BlockDrawing {
    private static final int ROW_WIDTH = 400;
    private static final int LEVEL_HEIGHT = 32;
    private static final int BOX_HEIGHT = 18;
    private static final int GAP = 8;
    private static final int CHARACTER_WIDTH = 7;
    private static final int DEEPEST_TREE = 4;
    private static final int MOST_OPERANDS = 8;
    private static final int LONGEST_LABEL = 24;

    /** A node, or a mention of a constant or of a value from another block. */
    private static final class Box {
        final String label;
        final String title;
        final boolean isNode;
        final int instruction;
        final int tile;

        /** In the order of the operands. Those that are not also children are drawn in an earlier tree. */
        final List<Box> inputs = new ArrayList<>();

        final List<Box> children = new ArrayList<>();
        int levels = 1;
        int treeWidth;
        int row = -1;
        int centre;
        int top;

        Box(String label, String title, boolean isNode, int instruction, int tile) {
            this.label = Provenance.shortened(label, LONGEST_LABEL);
            this.title = title;
            this.isNode = isNode;
            this.instruction = instruction;
            this.tile = tile;
            this.treeWidth = width() + GAP;
        }

        int width() {
            return label.length() * CHARACTER_WIDTH + GAP;
        }

        int childrenWidth() {
            return children.stream().mapToInt(child -> child.treeWidth).sum();
        }
    }

    private final Map<Integer, Box> boxes = new HashMap<>();

    /** The boxes that their one user may take as a child. */
    private final Set<Box> adoptable = new HashSet<>();

    private final Set<Box> roots = new LinkedHashSet<>();
    private final List<Box> placed = new ArrayList<>();
    private int width;
    private int height;

    BlockDrawing(List<Node> nodes) {
        nodes.forEach(this::add);
        List<Box> row = new ArrayList<>();
        int used = 0;
        for (Box root : roots) {
            if (!row.isEmpty() && (used + root.treeWidth > ROW_WIDTH || reads(root, height))) {
                place(row);
                used = 0;
            }
            root.row = height;
            row.add(root);
            used += root.treeWidth;
        }
        place(row);
    }

    int width() {
        return width + GAP;
    }

    int height() {
        return height;
    }

    /** For each box: its IR instruction, tile, centre, top, width, label, full text if that differs, and 1 for a node. */
    List<List<Object>> boxes() {
        return placed.stream()
                .map(box -> List.<Object>of(
                        box.instruction,
                        box.tile,
                        box.centre,
                        box.top,
                        box.width(),
                        box.label,
                        box.title.equals(box.label) ? "" : box.title,
                        box.isNode ? 1 : 0))
                .toList();
    }

    /** For each edge: 0 within a tile, 1 within a tree or else 2; its user's tile; and its two ends. */
    List<List<Integer>> edges() {
        List<List<Integer>> edges = new ArrayList<>();
        for (Box box : placed) {
            for (int index = 0; index < box.inputs.size(); index++) {
                Box input = box.inputs.get(index);
                int port = box.centre - box.width() / 2 + box.width() * (index + 1) / (box.inputs.size() + 1);
                int kind = input.tile == box.tile && box.tile != ABSENT ? 0 : box.children.contains(input) ? 1 : 2;
                edges.add(List.of(kind, box.tile, input.centre, input.top + BOX_HEIGHT, port, box.top));
            }
        }
        return edges;
    }

    private void add(Node node) {
        Box box = new Box("n" + node.id() + " " + node.label(), node.text(), true, node.instruction(), node.tile());
        for (Operand operand : node.operands()) {
            Box input = operand.local() ? boxes.get(operand.node()) : null;
            if (input == null && box.children.size() < MOST_OPERANDS) {
                input = new Box(operand.name(), operand.name(), false, ABSENT, operand.tile());
                box.children.add(input);
            } else if (input != null && input.levels < DEEPEST_TREE && adoptable.remove(input)) {
                roots.remove(input);
                box.children.add(input);
            }
            if (input != null) {
                box.inputs.add(input);
            }
        }
        box.levels +=
                box.children.stream().mapToInt(child -> child.levels).max().orElse(0);
        box.treeWidth = Math.max(box.treeWidth, box.childrenWidth());
        boxes.put(node.id(), box);
        roots.add(box);
        if (!node.standsAlone()) {
            adoptable.add(box);
        }
    }

    /** Whether a tree reads a value whose own tree is in the given row. */
    private static boolean reads(Box box, int row) {
        return box.inputs.stream()
                .anyMatch(input -> box.children.contains(input) ? reads(input, row) : input.row == row);
    }

    private void place(List<Box> row) {
        int levels = row.stream().mapToInt(root -> root.levels).max().orElse(0);
        int left = GAP;
        for (Box root : row) {
            place(root, left, height + (levels - 1) * LEVEL_HEIGHT + GAP / 2);
            left += root.treeWidth;
        }
        width = Math.max(width, left);
        height += levels * LEVEL_HEIGHT;
        row.clear();
    }

    private void place(Box box, int left, int top) {
        box.centre = left + box.treeWidth / 2;
        box.top = top;
        int next = box.centre - box.childrenWidth() / 2;
        for (Box child : box.children) {
            place(child, next, top - LEVEL_HEIGHT);
            next += child.treeWidth;
        }
        placed.add(box);
    }
}
