package dev.inlay.dsl.internal.legal;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import java.util.List;

/**
 * An operation written with others, for one type.
 *
 * @param formula the text that it was read from
 * @param steps the values in order of computation; the first {@link #INPUTS} stand for the operands
 * @param result the step that gives the operation's value
 */
public record Expansion(String formula, List<Step> steps, int result) {
    public static final int INPUTS = 3;

    /**
     * One value. A literal is a {@code const} or an {@code fconst}, which for a vector type stands for its splat.
     *
     * @param operands earlier steps
     */
    public record Step(Op op, ValueType type, ValueType source, int[] operands, long literal) {}
}
