package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads what {@link RowWriter} wrote. */
public final class RowReader {
    private static final ValueType[] TYPES = ValueType.values();
    private static final int[] NO_NUMBERS = {};
    private static final String[] NO_TEXTS = {};

    /** The text, and a zero that ends it. */
    private final char[] row;

    private int position;

    public RowReader(String text) {
        row = new char[text.length() + 1];
        text.getChars(0, text.length(), row, 0);
    }

    /** The characters that are left, which no count of items can exceed. */
    int remaining() {
        return row.length - position;
    }

    public boolean sees(Tag tag) {
        return row[position] == tag.letter;
    }

    boolean seesConstant() {
        return row[position] == RowWriter.CONSTANT;
    }

    /** Passes a tag if it comes next. */
    public boolean take(Tag tag) {
        if (row[position] != tag.letter) {
            return false;
        }
        position++;
        return true;
    }

    public RowReader expect(Tag tag) {
        if (row[position++] != tag.letter) {
            throw new IllegalStateException("a row lacks its " + tag);
        }
        return this;
    }

    /** A number, or the ordinal of a constant. */
    public long wide() {
        char[] chars = row;
        int next = position;
        char first = chars[next];
        if (first == RowWriter.CONSTANT) {
            position = next + 2;
            return (long) chars[next + 1] - RowWriter.FIRST_LETTER;
        }
        if (first == ' ') {
            first = chars[++next];
        }
        if (first == '-') {
            next++;
        }
        long value = 0;
        for (char digit = chars[next]; digit >= '0' && digit <= '9'; digit = chars[++next]) {
            value = value * 10 + (digit - '0');
        }
        position = next;
        return first == '-' ? -value : value;
    }

    public long wide(Tag tag, long usual) {
        return take(tag) ? wide() : usual;
    }

    public int number() {
        return (int) wide();
    }

    public int number(Tag tag) {
        return (int) expect(tag).wide();
    }

    public int number(Tag tag, int usual) {
        return take(tag) ? (int) wide() : usual;
    }

    public Value value(Tag tag, long usual) {
        return take(tag) ? Value.read(this) : Value.literal(usual);
    }

    public boolean flag() {
        return wide() != 0;
    }

    public ValueType type() {
        return TYPES[(int) wide()];
    }

    public String text() {
        char[] chars = row;
        int start = position + 1;
        int end = start;
        int next = start;
        for (char letter = chars[next++]; letter != '\''; letter = chars[next++]) {
            if (letter == '^') {
                letter = chars[next++];
                letter = letter == 'n' ? '\n' : letter;
            }
            chars[end++] = letter;
        }
        position = next;
        return new String(chars, start, end - start);
    }

    public String text(Tag tag) {
        return expect(tag).text();
    }

    public int[] numbers(Tag tag) {
        if (!sees(tag)) {
            return NO_NUMBERS;
        }
        int[] values = new int[remaining() / 2];
        int count = 0;
        while (take(tag)) {
            values[count++] = (int) wide();
        }
        return Arrays.copyOf(values, count);
    }

    public String[] texts(Tag tag) {
        if (!take(tag)) {
            return NO_TEXTS;
        }
        String first = text();
        if (!sees(tag)) {
            return new String[] {first};
        }
        List<String> values = new ArrayList<>();
        values.add(first);
        while (take(tag)) {
            values.add(text());
        }
        return values.toArray(NO_TEXTS);
    }
}
