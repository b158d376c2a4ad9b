package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.Relocation;

/** A relocation: its number in ELF and, if the target states it, its meaning. The parts are {@link Relocation}'s. */
public record RelocationRow(
        String name,
        int number,
        RelocationFormula formula,
        Word[] field,
        Relocation.Range range,
        int alignment,
        Word[] addendField,
        Word[] stub)
        implements Row {
    /** Some bytes in the target's order: fixed bits, with slices among them. */
    public record Word(int bytes, long bits, Slice[] slices) implements Row {
        @Override
        public void write(RowWriter out) {
            out.number(bytes).number(bits).rows(slices);
        }
    }

    /** Puts {@code width} bits of the value, from bit {@code low} up, at bit {@code position} of the word. */
    public record Slice(RelocationFormula value, int low, int width, int position) implements Row {
        @Override
        public void write(RowWriter out) {
            out.row(value).number(low).number(width).number(position);
        }
    }

    /** A relocation that is only a number. */
    public static RelocationRow opaque(String name, int number) {
        Word[] none = {};
        return new RelocationRow(name, number, RelocationFormula.number(0), none, Relocation.Range.ANY, 1, none, none);
    }

    public boolean hasMeaning() {
        return field.length > 0;
    }

    public static RelocationRow read(RowReader in) {
        return new RelocationRow(
                in.text(),
                in.number(),
                RelocationFormula.read(in),
                readWords(in),
                Relocation.Range.values()[in.number()],
                in.number(),
                readWords(in),
                readWords(in));
    }

    private static Word[] readWords(RowReader in) {
        Word[] words = new Word[in.number()];
        for (int index = 0; index < words.length; index++) {
            words[index] = new Word(in.number(), in.wide(), new Slice[in.number()]);
            Slice[] slices = words[index].slices;
            for (int slice = 0; slice < slices.length; slice++) {
                slices[slice] = new Slice(RelocationFormula.read(in), in.number(), in.number(), in.number());
            }
        }
        return words;
    }

    @Override
    public void write(RowWriter out) {
        out.text(name).number(number).row(formula).rows(field);
        out.constant(range).number(alignment).rows(addendField).rows(stub);
    }
}
