package dev.inlay.dsl.internal.table;

/** One encoding of an opcode, and when it applies. */
public record Layout(long features, Value condition, Word[] words) implements Row {
    /** Stands for the instruction's own address where a symbol is expected. */
    public static final long START = 0xFFFF_FFFFL;

    /** Some bytes: fixed bits with fields among them. A word of no bytes calls the hook that is its one field. */
    public record Word(int bytes, long bits, Field[] fields, Fixup[] fixups) implements Row {
        @Override
        public void write(RowWriter out) {
            out.number(bytes).number(bits).rows(fields).rows(fixups);
        }
    }

    /** Puts {@code width} bits of the value, from bit {@code low} up, at bit {@code position} of the word. */
    public record Field(Value value, int low, int width, int position) implements Row {
        @Override
        public void write(RowWriter out) {
            out.row(value).number(low).number(width).number(position);
        }
    }

    /** A relocation at the start of a word: against the library's routine, or against the symbol if that is empty. */
    public record Fixup(int type, String routine, Value symbol, Value addend) implements Row {
        @Override
        public void write(RowWriter out) {
            out.number(type).text(routine).row(symbol).row(addend);
        }
    }

    static Layout[] readAll(RowReader in) {
        Layout[] layouts = new Layout[in.number()];
        for (int index = 0; index < layouts.length; index++) {
            layouts[index] = new Layout(in.wide(), Value.read(in), new Word[in.number()]);
            Word[] words = layouts[index].words;
            for (int word = 0; word < words.length; word++) {
                words[word] = new Word(in.number(), in.wide(), readFields(in), readFixups(in));
            }
        }
        return layouts;
    }

    private static Field[] readFields(RowReader in) {
        Field[] fields = new Field[in.number()];
        for (int index = 0; index < fields.length; index++) {
            fields[index] = new Field(Value.read(in), in.number(), in.number(), in.number());
        }
        return fields;
    }

    private static Fixup[] readFixups(RowReader in) {
        Fixup[] fixups = new Fixup[in.number()];
        for (int index = 0; index < fixups.length; index++) {
            fixups[index] = new Fixup(in.number(), in.text(), Value.read(in), Value.read(in));
        }
        return fixups;
    }

    @Override
    public void write(RowWriter out) {
        out.number(features).row(condition).rows(words);
    }
}
