package dev.inlay.dsl.internal.table;

import java.util.Arrays;

/**
 * The encodings whose first {@link #WINDOW} bytes have fixed bits in the same places. The bytes are read as one number,
 * the first lowest. An opcode has an entry for each way in which its encoding can start.
 *
 * @param entries ascending by their bits
 */
public record DecoderRow(long mask, Entry[] entries) implements Row {
    public static final int WINDOW = Long.BYTES;

    /** @param notZero a bit for each operand that is never the zero register, whose number then means another */
    public record Entry(long bits, int opcode, int notZero) implements Row {
        @Override
        public void write(RowWriter out) {
            out.number(bits).number(opcode).number(notZero);
        }
    }

    public static DecoderRow read(RowReader in) {
        DecoderRow row = new DecoderRow(in.wide(), new Entry[in.number()]);
        Arrays.setAll(row.entries, unused -> new Entry(in.wide(), in.number(), in.number()));
        return row;
    }

    @Override
    public void write(RowWriter out) {
        out.number(mask).rows(entries);
    }
}
