package dev.inlay.internal.support;

import java.nio.charset.StandardCharsets;

/** A named input file. Lines are counted only when a diagnostic asks, so ordinary compiles never pay for them. */
public final class Source {
    private final String name;
    private final byte[] bytes;

    /** Takes ownership of {@code bytes}, which must not change afterwards. */
    public Source(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    public static Source of(String name, String text) {
        return new Source(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public String name() {
        return name;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The offset of the first byte after any byte-order mark. */
    public int textStart() {
        boolean marked =
                bytes.length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF;
        return marked ? 3 : 0;
    }

    /** Where a byte offset is; for {@link CompileError#NO_POSITION}, the whole file. */
    public Place describe(int position) {
        return position == CompileError.NO_POSITION
                ? Place.wholeFile(name)
                : new Place(name, line(position), column(position), lineText(position));
    }

    /** The line that holds {@code position}, counted from 1. */
    public int line(int position) {
        int line = 1;
        for (int at = Math.min(position, bytes.length) - 1; at >= 0; at--) {
            if (bytes[at] == '\n') {
                line++;
            }
        }
        return line;
    }

    /** The column of {@code position} in characters, counted from 1. */
    public int column(int position) {
        int end = Math.min(position, bytes.length);
        int column = 1;
        for (int at = lineStart(end); at < end; at++) {
            boolean continuation = (bytes[at] & 0xC0) == 0x80;
            column += continuation ? 0 : 1;
        }
        return column;
    }

    /** The line that holds {@code position}, without its line ending. */
    public String lineText(int position) {
        int start = lineStart(Math.min(position, bytes.length));
        int end = start;
        while (end < bytes.length && bytes[end] != '\n') {
            end++;
        }
        if (end > start && bytes[end - 1] == '\r') {
            end--;
        }
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    private int lineStart(int position) {
        int start = position;
        while (start > 0 && bytes[start - 1] != '\n') {
            start--;
        }
        return Math.max(start, textStart());
    }
}
