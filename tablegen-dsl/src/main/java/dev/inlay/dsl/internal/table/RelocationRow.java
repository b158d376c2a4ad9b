package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.Relocation;
import java.util.ArrayList;
import java.util.List;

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
        /** The bits that its slices fill. */
        public long mask() {
            long mask = 0;
            for (Slice slice : slices) {
                mask |= -1L >>> -slice.width << slice.position;
            }
            return mask;
        }

        @Override
        public void write(RowWriter out) {
            out.number(Tag.BYTES, bytes).number(Tag.BITS, bits, 0).each(slices);
        }
    }

    /** Puts {@code width} bits of the value, from bit {@code low} up, at bit {@code position} of the word. */
    public record Slice(RelocationFormula value, int low, int width, int position) implements Row {
        @Override
        public void write(RowWriter out) {
            out.tag(Tag.FIELD).row(value);
            out.number(Tag.FROM_BIT, low, 0).number(Tag.WIDTH, width).number(Tag.AT_BIT, position, 0);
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
                in.text(Tag.NAMED),
                in.number(Tag.NUMBERED),
                RelocationFormula.read(in.expect(Tag.COMPUTES)),
                readWords(in, Tag.INTO),
                Relocation.Range.values()[in.number(Tag.RANGE)],
                in.number(Tag.ALIGNED_TO, 1),
                readWords(in, Tag.ADDEND_IN),
                readWords(in, Tag.STUB));
    }

    private static Word[] readWords(RowReader in, Tag tag) {
        List<Word> words = new ArrayList<>();
        while (in.take(tag)) {
            words.add(new Word(in.number(Tag.BYTES), in.wide(Tag.BITS, 0), readSlices(in)));
        }
        return words.toArray(new Word[words.size()]);
    }

    private static Slice[] readSlices(RowReader in) {
        List<Slice> slices = new ArrayList<>();
        while (in.take(Tag.FIELD)) {
            slices.add(new Slice(
                    RelocationFormula.read(in),
                    in.number(Tag.FROM_BIT, 0),
                    in.number(Tag.WIDTH),
                    in.number(Tag.AT_BIT, 0)));
        }
        return slices.toArray(new Slice[slices.size()]);
    }

    @Override
    public void write(RowWriter out) {
        out.text(Tag.NAMED, name).number(Tag.NUMBERED, number);
        out.group(line -> line.tag(Tag.COMPUTES).row(formula)).each(Tag.INTO, field);
        out.tag(Tag.RANGE).constant(range).number(Tag.ALIGNED_TO, alignment, 1);
        out.each(Tag.ADDEND_IN, addendField).each(Tag.STUB, stub);
    }
}
