package dev.inlay.dsl.internal.ops;

import dev.inlay.dsl.ValueType;

/**
 * How an operation's operands relate to its result. {@code T} is the node's type, {@code S} its source type and
 * {@code P} the pointer type. Where a shape has no {@code S}, the source type is {@code T}.
 */
public enum Shape {
    /** {@code T}, from the node's payload. */
    LEAF(0),
    /** {@code P}, from a symbol and offset in the payload; a pattern writes the symbol operand as an argument. */
    ADDRESS(0),
    /** {@code T -> T}. */
    UNARY(1),
    /** {@code T, T -> T}. */
    BINARY(2),
    /** {@code T, T, T -> T}. */
    TERNARY(3),
    /** {@code S, S -> i32}, 0 or 1; for vectors, an integer vector of lanes that are 0 or -1. */
    COMPARE(2),
    /** {@code S -> T}. */
    CONVERT(1),
    /** {@code S, S -> T}. */
    COMBINE(2),
    /** {@code compare, T, T -> T}. */
    SELECT(3),
    /** {@code T as integer, T, T -> T}. */
    BLEND(3),
    /** {@code T, i32 -> T}. */
    COUNTED(2),
    /** {@code T's scalar -> T}. */
    SPLAT(1),
    /** {@code S, constant i32 -> S's scalar}. */
    EXTRACT(2),
    /** {@code T, T's scalar, constant i32 -> T}. */
    INSERT(3),
    /** {@code T, T, constant i32 -> T}. */
    SHUFFLE(3),
    /** {@code P -> T}. */
    LOAD(1),
    /** {@code P, S -> void}. */
    STORE(2),
    /** {@code P, S, S -> void}. */
    MASKED_STORE(3),
    /** {@code P -> T}, with an effect on the order of other accesses. */
    FETCH(1),
    /** {@code P, T -> T}. */
    UPDATE(2),
    /** {@code P, T, T -> T}. */
    EXCHANGE(3),
    /** {@code void}. */
    EFFECT(0),
    /** {@code P -> void}. */
    ON_ADDRESS(1),
    /** {@code void}, with a block in the payload; a pattern writes the label as an argument. */
    JUMP(0),
    /** {@code compare -> void}, with two blocks in the payload; a pattern writes the taken label as an argument. */
    BRANCH(1),
    /** Made and consumed by generic code; no pattern names it. */
    INTERNAL(0);

    private final int arity;

    Shape(int arity) {
        this.arity = arity;
    }

    /** The number of operands that patterns see. Calls, returns and internal nodes may carry more. */
    public int arity() {
        return arity;
    }

    /** The type of one operand of a node with the given type and source type. */
    public ValueType operandType(int operand, ValueType type, ValueType source, ValueType pointer) {
        if (isAddress(operand)) {
            return pointer;
        }
        if ((operand == 0 && takesCondition()) || (operand == arity - 1 && (endsInConstant() || this == COUNTED))) {
            return ValueType.I32;
        }
        if (this == SPLAT || (this == INSERT && operand == 1)) {
            return type.scalar();
        }
        return this == BLEND && operand == 0 ? type.asInteger() : source;
    }

    /** Whether the first operand is the address of an access as wide as the source type, or narrower. */
    public boolean accessesMemory() {
        return this == LOAD
                || this == STORE
                || this == MASKED_STORE
                || this == FETCH
                || this == UPDATE
                || this == EXCHANGE;
    }

    public boolean isAddress(int operand) {
        return operand == 0 && (this == ON_ADDRESS || accessesMemory());
    }

    /** Whether the first operand is a comparison. */
    public boolean takesCondition() {
        return this == SELECT || this == BRANCH;
    }

    /** Whether the last operand is a constant that numbers lanes. */
    public boolean endsInConstant() {
        return this == EXTRACT || this == INSERT || this == SHUFFLE;
    }

    /** The operand whose type is the source type, or -1 if that is the node's own. */
    public int sourceOperand() {
        if (this == COMPARE || this == CONVERT || this == COMBINE || this == EXTRACT) {
            return 0;
        }
        return this == STORE || this == MASKED_STORE ? 1 : -1;
    }
}
