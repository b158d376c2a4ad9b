package dev.inlay.dsl.internal.table;

/** One encoding of an opcode or of a part of it, and when it applies. */
public record Layout(long features, Value condition, Word[] words) implements Row {
    /** Stands for the instruction's own address where a symbol is expected. */
    public static final long START = 0xFFFF_FFFFL;

    private static final Field[] NO_FIELDS = {};
    private static final Fixup[] NO_FIXUPS = {};

    /**
     * Some bytes: fixed bits with fields among them. A word of no bytes stands for a {@link Choice}, or else calls the
     * hook that is its one field.
     *
     * @param choice a row of {@link Table#CHOICES}, or {@link Table#NONE}
     */
    public record Word(int choice, int bytes, long bits, Field[] fields, Fixup[] fixups) implements Row {
        public static Word ofChoice(int choice) {
            return new Word(choice, 0, 0, NO_FIELDS, NO_FIXUPS);
        }

        public boolean isChoice() {
            return choice != Table.NONE;
        }

        public boolean isHook() {
            return bytes == 0 && choice == Table.NONE;
        }

        @Override
        public void write(RowWriter out) {
            out.number(choice);
            if (!isChoice()) {
                out.number(bytes).number(bits).rows(fields).rows(fixups);
            }
        }
    }

    /**
     * Puts {@code width} bits of the value, from bit {@code low} up, at bit {@code position} of the word. They are
     * inverted where the word's fixed bits are ones.
     *
     * @param operand the operand whose field the value is, or {@link Table#NONE} if it is computed in another way. {@link
     *     OpcodeRow.Operand#decode} leads from the field back to the operand.
     */
    public record Field(Value value, int low, int width, int position, int operand) implements Row {
        @Override
        public void write(RowWriter out) {
            out.row(value).number(low).number(width).number(position).number(operand);
        }
    }

    /**
     * A relocation at the start of a word: against the library's routine, or against the symbol if that is empty.
     *
     * @param fromEnd whether the bytes from the word to the opcode's end are taken from the addend
     */
    public record Fixup(int type, String routine, Value symbol, Value addend, boolean fromEnd) implements Row {
        @Override
        public void write(RowWriter out) {
            out.number(type).text(routine).row(symbol).row(addend).flag(fromEnd);
        }
    }

    static Layout[] readAll(RowReader in) {
        Layout[] layouts = new Layout[in.number()];
        for (int index = 0; index < layouts.length; index++) {
            layouts[index] = new Layout(in.wide(), Value.read(in), new Word[in.number()]);
            Word[] words = layouts[index].words;
            for (int word = 0; word < words.length; word++) {
                int choice = in.number();
                words[word] = choice != Table.NONE
                        ? Word.ofChoice(choice)
                        : new Word(choice, in.number(), in.wide(), readFields(in), readFixups(in));
            }
        }
        return layouts;
    }

    private static Field[] readFields(RowReader in) {
        Field[] fields = new Field[in.number()];
        for (int index = 0; index < fields.length; index++) {
            fields[index] = new Field(Value.read(in), in.number(), in.number(), in.number(), in.number());
        }
        return fields;
    }

    private static Fixup[] readFixups(RowReader in) {
        Fixup[] fixups = new Fixup[in.number()];
        for (int index = 0; index < fixups.length; index++) {
            fixups[index] = new Fixup(in.number(), in.text(), Value.read(in), Value.read(in), in.flag());
        }
        return fixups;
    }

    @Override
    public void write(RowWriter out) {
        out.number(features).row(condition).rows(words);
    }
}
