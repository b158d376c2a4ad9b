package dev.inlay.dsl.internal.table;

import java.util.ArrayList;
import java.util.List;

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

        /** The bits that no field changes. */
        public long fixedMask() {
            long mask = -1L >>> -Byte.SIZE * bytes;
            for (Field field : fields) {
                mask &= ~(-1L >>> -field.width << field.position);
            }
            return mask;
        }

        public boolean isHook() {
            return bytes == 0 && choice == Table.NONE;
        }

        @Override
        public void write(RowWriter out) {
            if (isChoice()) {
                out.number(Tag.CHOOSE, choice);
            } else {
                out.number(Tag.BYTES, bytes)
                        .number(Tag.BITS, bits, 0)
                        .each(fields)
                        .each(fixups);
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
            out.tag(Tag.FIELD).row(value);
            out.number(Tag.FROM_BIT, low, 0).number(Tag.WIDTH, width, 0).number(Tag.AT_BIT, position, 0);
            out.number(Tag.OF_OPERAND, operand, operandOf(value));
        }

        private static Field read(RowReader in) {
            Value value = Value.read(in);
            return new Field(
                    value,
                    in.number(Tag.FROM_BIT, 0),
                    in.number(Tag.WIDTH, 0),
                    in.number(Tag.AT_BIT, 0),
                    in.number(Tag.OF_OPERAND, operandOf(value)));
        }

        private static int operandOf(Value value) {
            return value.kind() == Value.Kind.OPERAND ? (int) value.number() : Table.NONE;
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
            out.number(Tag.FIXUP, type);
            if (!routine.isEmpty()) {
                out.text(Tag.ROUTINE, routine);
            }
            out.tag(Tag.AGAINST).row(symbol).value(Tag.ADDEND, addend, 0).flag(Tag.FROM_END, fromEnd);
        }
    }

    static Layout[] readAll(RowReader in) {
        List<Layout> layouts = new ArrayList<>();
        while (in.take(Tag.ENCODING)) {
            layouts.add(new Layout(in.wide(Tag.REQUIRES, 0), in.value(Tag.WHEN, 1), readWords(in)));
        }
        return layouts.toArray(new Layout[layouts.size()]);
    }

    private static Word[] readWords(RowReader in) {
        List<Word> words = new ArrayList<>();
        while (in.sees(Tag.BYTES) || in.sees(Tag.CHOOSE)) {
            words.add(
                    in.take(Tag.CHOOSE)
                            ? Word.ofChoice(in.number())
                            : new Word(
                                    Table.NONE,
                                    in.number(Tag.BYTES),
                                    in.wide(Tag.BITS, 0),
                                    readFields(in),
                                    readFixups(in)));
        }
        return words.toArray(new Word[words.size()]);
    }

    private static Field[] readFields(RowReader in) {
        List<Field> fields = new ArrayList<>();
        while (in.take(Tag.FIELD)) {
            fields.add(Field.read(in));
        }
        return fields.toArray(new Field[fields.size()]);
    }

    private static Fixup[] readFixups(RowReader in) {
        if (!in.sees(Tag.FIXUP)) {
            return NO_FIXUPS;
        }
        List<Fixup> fixups = new ArrayList<>();
        while (in.take(Tag.FIXUP)) {
            fixups.add(new Fixup(
                    in.number(),
                    in.take(Tag.ROUTINE) ? in.text() : "",
                    in.value(Tag.AGAINST, 0),
                    in.value(Tag.ADDEND, 0),
                    in.take(Tag.FROM_END)));
        }
        return fixups.toArray(new Fixup[fixups.size()]);
    }

    @Override
    public void write(RowWriter out) {
        out.tag(Tag.ENCODING)
                .number(Tag.REQUIRES, features, 0)
                .value(Tag.WHEN, condition, 1)
                .each(words);
    }
}
