package dev.inlay.target;

/**
 * Places arguments where the traits of a {@code @Convention} cannot say how. The record that carries the annotation
 * implements it:
 *
 * <pre>{@code
 * @Convention(results = "r0 r1 f0 f1", ...)
 * record Abi() implements ArgumentPlacer {
 *     public String result(Piece piece) {
 *         return piece.kind() == Kind.VECTOR ? "f0..f3" : "";
 *     }
 * }
 * }</pre>
 *
 * Each method lists registers, of which the piece takes the first that are free. If none is, the convention's own rules
 * place it. The answer may depend only on the piece.
 */
public interface ArgumentPlacer {
    /** A pointer is an integer. */
    enum Kind {
        INTEGER,
        FLOAT,
        VECTOR
    }

    /**
     * A scalar, or one register's worth of a vector.
     *
     * @param alone whether it is all of its argument or result, and not a member or a lane
     */
    record Piece(Kind kind, int bits, boolean alone) {}

    /** The registers to try first for an argument. A variadic function's arguments are not asked about. */
    default String argument(Piece piece) {
        return "";
    }

    /** The registers to try first for a result. */
    default String result(Piece piece) {
        return "";
    }
}
