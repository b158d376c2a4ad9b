package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.internal.ops.Op;

/** The tables of a target. Rows are stored in chunks, so that a compile touches only the text that it needs. */
public enum Table {
    /** One {@link Header}. */
    HEADER,
    STATES,
    MATCHES,
    /** An {@link Origin} for each match. Only tools read it. */
    ORIGINS,
    /** For each match, the {@link Meaning.Tree} that it covers, whose leaves are slots. Only tools read it. */
    SHAPES,
    OPCODES,
    /** The {@link Choice}s that the encodings of opcodes share. */
    CHOICES,
    /** A {@link Meaning} for each opcode. Only tools read it. */
    MEANINGS,
    /** The {@link Fact}s of each of {@link Header#factKeys}. */
    FACTS,
    INTRINSICS,
    /** A {@link RelocationRow} for each of {@link Header#relocations}. */
    RELOCATIONS;

    /** Changes whenever old tables would be misread, which includes any change to the generic operations or
     * to the elements of an annotation. */
    public static final int FORMAT = 2 << 16 | Op.values().length;

    public static final int ROWS_PER_CHUNK = 16;

    /** A register is its bank's index times this, plus its place in the bank. */
    public static final int BANK_SIZE = 64;

    /** Stands for an absent index of any kind. */
    public static final int NONE = -1;
}
