package dev.inlay.internal.machine;

/** Hears what the selector tries and chooses. Goals and matches are numbered as in the target's {@link Tables}. */
public interface SelectionListener {
    /** Why a pattern cannot be used where its shape fits. */
    enum Obstacle {
        FEATURE,
        CONDITION,
        /** A node inside the pattern is needed elsewhere, or may not move this far. */
        FOLDING,
        /** Nothing covers one of its leaves in the form that it needs. */
        OPERAND
    }

    void refused(int node, int goal, int match, Obstacle obstacle);

    /** A pattern could cover a node, at a cost that includes its operands'. */
    void costed(int node, int goal, int match, int cost);

    /** A pattern is emitted, as part of the tile that starts at {@code root}. */
    void chose(int root, int node, int goal, int match);
}
