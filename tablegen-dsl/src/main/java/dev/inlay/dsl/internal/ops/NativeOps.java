package dev.inlay.dsl.internal.ops;

import dev.inlay.dsl.ValueType;

/** What a target's patterns cover whatever the operands are, under one set of features. */
public interface NativeOps {
    /** Whether some register bank holds the type. */
    boolean holds(ValueType type);

    ValueType pointer();

    /**
     * Whether the operation is covered with all its operands in registers, or any lane number where its shape has
     * one. For a comparison that means its value; selects and branches are asked about separately.
     */
    boolean covers(Op op, ValueType type, ValueType source);

    /** Whether {@code branch(compare(a, b))} is covered for any two registers of type {@code source}. */
    boolean branchesOn(Op compare, ValueType source);

    /** Whether {@code select(compare(a, b), x, y)} is covered for any registers of these types. */
    boolean selectsOn(Op compare, ValueType source, ValueType type);

    /** Whether {@code select(ne(c, 0), x, y)} is covered for an {@code i32} condition. */
    boolean selectsOnNonZero(ValueType type);
}
