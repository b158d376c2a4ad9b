package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;

/** Reads what {@link RowWriter} wrote. */
public final class RowReader {
    private static final ValueType[] TYPES = ValueType.values();

    private final char[] row;
    private int position;

    /** Reads one line of a chunk in which every line ends with a newline. */
    public RowReader(String chunk, int line) {
        int start = 0;
        for (int skipped = 0; skipped < line; skipped++) {
            start = chunk.indexOf('\n', start) + 1;
        }
        row = chunk.substring(start, chunk.indexOf('\n', start) + 1).toCharArray();
    }

    public long wide() {
        char[] chars = row;
        int next = position;
        boolean negative = chars[next] == '-';
        if (negative) {
            next++;
        }
        long value = 0;
        for (char digit = chars[next++]; digit > ' '; digit = chars[next++]) {
            value = value * 10 + (digit - '0');
        }
        position = next;
        return negative ? -value : value;
    }

    public int number() {
        return (int) wide();
    }

    public boolean flag() {
        return wide() != 0;
    }

    public ValueType type() {
        return TYPES[number()];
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
        position = next + 1;
        return new String(chars, start, end - start);
    }

    public int[] numbers() {
        int[] values = new int[number()];
        for (int index = 0; index < values.length; index++) {
            values[index] = (int) wide();
        }
        return values;
    }

    public String[] texts() {
        String[] values = new String[number()];
        for (int index = 0; index < values.length; index++) {
            values[index] = text();
        }
        return values;
    }
}
