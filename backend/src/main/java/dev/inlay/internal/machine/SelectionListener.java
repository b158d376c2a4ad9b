package dev.inlay.internal.machine;

/** Hears what the selector tries and chooses. Goals and matches are numbered as in the target's {@link Tables}. */
public interface SelectionListener {
    /** Why a pattern cannot be used where its shape fits. */
    enum Obstacle {
        FEATURE,
        CONDITION,
        /** Nothing covers one of its leaves in the form that it needs. */
        OPERAND
    }

    /** Why a pattern may not take a node in. */
    enum Barrier {
        /** It, or a node between it and the root, has other users. */
        SHARED,
        /** It is a volatile or atomic load. */
        ORDERED,
        /** It has another effect. */
        EFFECT,
        /** It is a load, and an effect or the end of a block comes before the root. */
        EFFECT_BETWEEN,
        /** It reads a reference, which would then be live across a call. */
        REFERENCE,
        LOOP
    }

    /** A node that may not be folded into a root. */
    record Barred(int node, int root, Barrier barrier) {}

    default void refused(int root, int node, int goal, int match, Obstacle obstacle) {}

    /** A pattern's shape fits, but holds a node that must stay where it is. */
    default void barred(int node, int goal, int match, Barred barred) {}

    /** A pattern could cover a node, at a cost that includes its operands'. */
    default void costed(int root, int node, int goal, int match, int cost) {}

    /** A pattern is emitted, as part of the tile that starts at {@code root}. */
    void chose(int root, int node, int goal, int match);

    /** A virtual register holds a node's value. */
    default void assigned(int node, int register) {}
}
