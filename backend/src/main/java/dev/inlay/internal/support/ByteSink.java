package dev.inlay.internal.support;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growable run of bytes, for text and for binary data. A string's chars are taken as bytes. */
public final class ByteSink {
    private byte[] bytes = new byte[256];
    private int size;

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void put(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    public void put(byte[] source) {
        put(source, 0, source.length);
    }

    public void put(byte[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, bytes, size, length);
        size += length;
    }

    public void put(ByteSink source, int from, int length) {
        put(source.bytes, from, length);
    }

    public void put(ByteSink source) {
        put(source.bytes, 0, source.size);
    }

    public void put(String text) {
        reserve(text.length());
        for (int index = 0; index < text.length(); index++) {
            bytes[size++] = (byte) text.charAt(index);
        }
    }

    public void putDecimal(long value) {
        if (value >= 0 && value < 10) {
            put('0' + (int) value);
        } else {
            put(Long.toString(value));
        }
    }

    public void fill(int value, int count) {
        reserve(count);
        Arrays.fill(bytes, size, size + count, (byte) value);
        size += count;
    }

    /** Appends the low {@code width} bytes of a value. */
    public void putWord(long value, int width, boolean bigEndian) {
        reserve(width);
        size += width;
        setWord(size - width, value, width, bigEndian);
    }

    public void setWord(int offset, long value, int width, boolean bigEndian) {
        ByteWords.set(bytes, offset, value, width, bigEndian);
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, StandardCharsets.ISO_8859_1);
    }

    private void reserve(int extra) {
        if (extra > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, extra), bytes.length * 2));
        }
    }
}
