package dev.inlay.dsl.internal.table;

/**
 * The word that introduces a field of a row, and its name in generated code. A reader tells by the next tag whether a
 * field is present and whether a list goes on, so two fields that can follow each other need different tags.
 */
public enum Tag {
    /** Closes a list whose items hold lists of the same kind. */
    END,
    /** An argument of a {@link Value}. */
    WITH,
    COST,
    REQUIRES(Unit.FEATURES),
    GUARD,

    // State
    TRY(Unit.MATCH),
    LOOK_AT_SLOT,
    OPERANDS_FROM_SLOT,
    IF(Unit.NODE),
    THEN(Unit.STATE),
    ALWAYS(Unit.STATE),

    // Match
    FORM,
    WRITES_ITS_RESULT,
    SHARED,
    LEAF_IN_SLOT,
    AS(Unit.GOAL),
    MAY_BE_SLOT,
    MAY_BE_ZERO,
    EMIT,
    OPCODE(Unit.OPCODE),
    GIVEN,
    YIELD,

    // OpcodeRow
    NAMED,
    FLOW,
    CALLS,
    READS_FLAGS,
    WRITES_FLAGS,
    READS_MEMORY,
    HAS_EFFECTS,
    LABEL_FROM_END,
    SYMBOL_WITHOUT_OFFSET,
    CLOBBERS(Unit.REGISTER),
    TAKES,
    FIXED(Unit.REGISTER),
    TIED_TO,
    WITHIN(Unit.REGISTER),
    FOLLOWS,
    OFFSET_BY,
    COMMUTES_WITH,
    FITS,
    DECODED_AS,
    TWIN(Unit.OPCODE),
    LONGER,
    INVERSE,
    KEEPING_FLAGS,
    UNTIED,
    REPLACEMENT,
    POST_INDEXED,
    PRE_INDEXED,
    LOADING,
    FROM,

    // Layout and Choice
    FORMAT,
    ENCODING,
    WHEN,
    CHOOSE(Unit.CHOICE),
    BYTES,
    BITS(Unit.BITS),
    FIELD,
    FROM_BIT,
    WIDTH,
    AT_BIT,
    OF_OPERAND,
    FIXUP(Unit.RELOCATION),
    ROUTINE,
    AGAINST,
    ADDEND,
    FROM_END,

    // RelocationRow
    NUMBERED(Unit.NUMBER),
    COMPUTES,
    OF,
    INTO,
    RANGE,
    ALIGNED_TO,
    ADDEND_IN,
    STUB,

    // Piece
    PRINT,
    AND_THEN,
    VIEW,
    ONE_OF,

    // Fact
    HOLDS,
    BY(Unit.OPCODE),

    // IntrinsicRow
    INTRINSIC,
    SELECTED_AS(Unit.MATCH),
    PARAMETER,
    CONSTANT,
    AT_LEAST(Unit.NUMBER),
    AT_MOST(Unit.NUMBER),

    // Header and Setting
    TABLE,
    ROWS,
    SETTING,
    IS,
    HAS,
    GOAL,
    STARTS(Unit.STATE),
    FORMS,
    FLAGS,
    RELOCATION(Unit.RELOCATION),
    FOR_DATA(Unit.RELOCATION),
    QUESTION(Unit.QUESTION);

    /** What a number stands for, and so how generated code spells it. */
    public enum Unit {
        /** A small count or position. */
        INDEX,
        NUMBER,
        BITS,
        FEATURES,
        REGISTER,
        RELOCATION,
        /** A {@link State#key}. */
        NODE,
        /** A {@link Fact.Topic#key}. */
        QUESTION,
        GOAL,
        STATE,
        MATCH,
        OPCODE,
        CHOICE,
        EXPRESSION
    }

    final char letter = (char) (RowWriter.FIRST_LETTER + ordinal());
    final Unit unit;

    Tag() {
        this(Unit.INDEX);
    }

    Tag(Unit unit) {
        this.unit = unit;
    }
}
