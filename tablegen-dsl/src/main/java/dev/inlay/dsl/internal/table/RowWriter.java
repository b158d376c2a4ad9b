package dev.inlay.dsl.internal.table;

/** Writes one row: decimal numbers and quoted texts, separated by spaces. A list is its length, then its items. */
public final class RowWriter {
    private final StringBuilder row = new StringBuilder();

    public static String text(Row row) {
        return new RowWriter().row(row).toString();
    }

    public RowWriter number(long value) {
        separate().append(value);
        return this;
    }

    public RowWriter constant(Enum<?> value) {
        return number(value.ordinal());
    }

    public RowWriter flag(boolean value) {
        return number(value ? 1 : 0);
    }

    public RowWriter text(String value) {
        separate().append('\'');
        row.append(value.replace("^", "^^").replace("'", "^'").replace("\n", "^n"))
                .append('\'');
        return this;
    }

    public RowWriter numbers(int[] values) {
        number(values.length);
        for (int value : values) {
            number(value);
        }
        return this;
    }

    public RowWriter texts(String[] values) {
        number(values.length);
        for (String value : values) {
            text(value);
        }
        return this;
    }

    public RowWriter row(Row part) {
        part.write(this);
        return this;
    }

    public RowWriter rows(Row[] parts) {
        number(parts.length);
        for (Row part : parts) {
            part.write(this);
        }
        return this;
    }

    private StringBuilder separate() {
        return row.length() == 0 ? row : row.append(' ');
    }

    @Override
    public String toString() {
        return row.toString();
    }
}
