package dev.inlay.dsl.internal.table;

/**
 * Where a match came from.
 *
 * @param record the record's simple name
 * @param variant that name with the cases of its families
 * @param pattern the shape that it matches, with every type
 * @param line where the record starts in its file, or 0 if that is unknown
 * @param derived whether the processor made the shape from the one that the record states
 */
public record Origin(
        String record, String variant, String pattern, String file, int line, boolean rule, boolean derived)
        implements Row {
    public static Origin read(RowReader in) {
        return new Origin(in.text(), in.text(), in.text(), in.text(), in.number(), in.flag(), in.flag());
    }

    /** The file and, if it is known, the line. */
    public String position() {
        return line == 0 ? file : file + ":" + line;
    }

    @Override
    public void write(RowWriter out) {
        out.text(record)
                .text(variant)
                .text(pattern)
                .text(file)
                .number(line)
                .flag(rule)
                .flag(derived);
    }
}
