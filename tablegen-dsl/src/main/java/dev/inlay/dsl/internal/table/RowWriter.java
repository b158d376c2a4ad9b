package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.internal.table.Tag.Unit;

/**
 * Writes one row as text. A tag is one letter, a constant of an enum is {@code #} and a letter, a number is decimal
 * and a text is quoted. So javac makes the same text of {@code COST + 2}, if {@code COST} is the tag's letter.
 *
 * <p>The methods that can be overridden are those that the others come down to.
 */
public class RowWriter {
    static final char CONSTANT = '#';
    static final char FIRST_LETTER = 'A';

    private final StringBuilder row = new StringBuilder();

    public static String text(Row row) {
        return new RowWriter().row(row).toString();
    }

    public RowWriter tag(Tag tag) {
        row.append(tag.letter);
        return this;
    }

    public RowWriter constant(Enum<?> value) {
        row.append(CONSTANT).append((char) (FIRST_LETTER + value.ordinal()));
        return this;
    }

    public RowWriter number(Unit unit, long value) {
        char last = row.length() == 0 ? ' ' : row.charAt(row.length() - 1);
        row.append(last >= '0' && last <= '9' ? " " : "").append(value);
        return this;
    }

    public RowWriter text(String value) {
        row.append('\'')
                .append(value.replace("^", "^^").replace("'", "^'").replace("\n", "^n"))
                .append('\'');
        return this;
    }

    /** Writes a part that generated code keeps together, on one line if it can. */
    public RowWriter group(Row part) {
        return row(part);
    }

    public final RowWriter row(Row part) {
        part.write(this);
        return this;
    }

    public final RowWriter number(Tag tag, long value) {
        return tag(tag).number(tag.unit, value);
    }

    /** Writes a field unless it has the value that its reader assumes. */
    public final RowWriter number(Tag tag, long value, long usual) {
        return value == usual ? this : number(tag, value);
    }

    /** Writes a value unless it is the literal that its reader assumes. */
    public final RowWriter value(Tag tag, Value value, long usual) {
        return value.kind() == Value.Kind.LITERAL && value.number() == usual ? this : tag(tag).row(value);
    }

    public final RowWriter flag(Tag tag, boolean present) {
        return present ? tag(tag) : this;
    }

    public final RowWriter text(Tag tag, String value) {
        return tag(tag).text(value);
    }

    public final RowWriter numbers(Tag tag, int[] values) {
        for (int value : values) {
            number(tag, value);
        }
        return this;
    }

    public final RowWriter texts(Tag tag, String[] values) {
        for (String value : values) {
            text(tag, value);
        }
        return this;
    }

    /** Writes a list whose items each follow a tag. */
    public final RowWriter each(Tag tag, Row[] parts) {
        for (Row part : parts) {
            group(out -> out.tag(tag).row(part));
        }
        return this;
    }

    /** Writes a list whose items start with a tag of their own. */
    public final RowWriter each(Row[] parts) {
        for (Row part : parts) {
            group(part);
        }
        return this;
    }

    // A table that is a resource is read by no person, and needs no tags.

    public final RowWriter number(long value) {
        return number(Unit.NUMBER, value);
    }

    public final RowWriter flag(boolean value) {
        return number(value ? 1 : 0);
    }

    /** Writes the length of a list, then its items. */
    public final RowWriter rows(Row[] parts) {
        return number(parts.length).each(parts);
    }

    @Override
    public String toString() {
        return row.toString();
    }
}
