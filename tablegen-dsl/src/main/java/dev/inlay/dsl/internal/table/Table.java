package dev.inlay.dsl.internal.table;

/** The tables of a target. A compile reads only the rows that it needs. */
public enum Table {
    /** One row. */
    HEADER(Header.class, Storage.JAVA),
    STATES(State.class, Storage.JAVA),
    MATCHES(Match.class, Storage.JAVA),
    /** A row for each match. */
    ORIGINS(Origin.class, Storage.RESOURCE),
    /** For each match, the tree that it covers, whose leaves are slots. */
    SHAPES(Meaning.Tree.class, Storage.RESOURCE),
    OPCODES(OpcodeRow.class, Storage.JAVA),
    /** The parts of encodings that opcodes share. */
    CHOICES(Choice.class, Storage.JAVA),
    /** A list for each opcode. */
    MEANINGS(Meaning.class, Storage.RESOURCE),
    /** A list for each of {@link Header#factKeys}. */
    FACTS(Fact.class, Storage.JAVA),
    /** In the order of their names. */
    INTRINSICS(IntrinsicRow.class, Storage.JAVA),
    /** A row for each of {@link Header#relocations}. */
    RELOCATIONS(RelocationRow.class, Storage.JAVA),
    /** A row for each set of places in which encodings have fixed bits. */
    DECODER(DecoderRow.class, Storage.RESOURCE);

    /** Where the rows are kept. */
    public enum Storage {
        /** In generated code, which people can read and which a JVM loads fastest. */
        JAVA,
        /** In a file of UTF-8 beside the classes, a row to a line. It is for what only tools read. */
        RESOURCE
    }

    /** A register is its bank's index times this, plus its place in the bank. */
    public static final int BANK_SIZE = 64;

    /** Stands for an absent index of any kind. */
    public static final int NONE = -1;

    private final Class<? extends Row> rowType;
    private final Storage storage;

    Table(Class<? extends Row> rowType, Storage storage) {
        this.rowType = rowType;
        this.storage = storage;
    }

    public Class<? extends Row> rowType() {
        return rowType;
    }

    public Storage storage() {
        return storage;
    }
}
