package dev.inlay.dsl.internal.table;

/**
 * Where a match came from.
 *
 * @param record the record's simple name
 * @param variant that name with the cases of its families
 * @param pattern the shape that it matches, with every type
 * @param derived whether the processor made the shape from the one that the record states
 */
public record Origin(String record, String variant, String pattern, String file, boolean rule, boolean derived)
        implements Row {
    public static Origin read(RowReader in) {
        return new Origin(in.text(), in.text(), in.text(), in.text(), in.flag(), in.flag());
    }

    @Override
    public void write(RowWriter out) {
        out.text(record).text(variant).text(pattern).text(file).flag(rule).flag(derived);
    }
}
