package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.support.CompileError;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** One record, whose operands are taken in turn. Taking one that is not there is an error, as any damage is. */
final class BitRecord {
    int code;
    int position;

    // The bytes of the file that it carries, if any.
    int blobStart;
    int blobLength;

    private long[] operands;
    private int size;
    private int cursor;

    BitRecord() {
        operands = new long[16];
    }

    /** A record that keeps what another holds now. */
    BitRecord(BitRecord other) {
        code = other.code;
        position = other.position;
        operands = Arrays.copyOf(other.operands, other.size);
        size = other.size;
    }

    static BitRecord of(int code, List<Long> operands) {
        BitRecord record = new BitRecord();
        record.code = code;
        for (long operand : operands) {
            record.add(operand);
        }
        return new BitRecord(record);
    }

    void start(int newPosition) {
        position = newPosition;
        size = 0;
        cursor = 0;
        blobLength = 0;
    }

    void add(long operand) {
        if (size == operands.length) {
            operands = Arrays.copyOf(operands, size * 2);
        }
        operands[size++] = operand;
    }

    int size() {
        return size;
    }

    int remaining() {
        return size - cursor;
    }

    long get(int index) {
        if (index >= size) {
            throw damaged("a record is too short");
        }
        return operands[index];
    }

    /** An operand that older or shorter forms of the record leave out, and that is then 0. */
    long optional(int index) {
        return index < size ? operands[index] : 0;
    }

    long next() {
        return get(cursor++);
    }

    long peek() {
        return get(cursor);
    }

    long nextOptional() {
        return cursor < size ? operands[cursor++] : 0;
    }

    /** Checks that a number is below a limit. */
    int below(long number, long limit, String what) {
        if (number < 0 || number >= limit) {
            throw damaged("there is no " + what + " " + Long.toUnsignedString(number));
        }
        return (int) number;
    }

    /** The choice that a number stands for. */
    <T> T choose(long number, List<T> choices, String what) {
        return choices.get(below(number, choices.size(), what));
    }

    /** A number whose sign is its lowest bit. */
    static long signed(long encoded) {
        return (encoded & 1) == 0 ? encoded >>> 1 : encoded == 1 ? Long.MIN_VALUE : -(encoded >>> 1);
    }

    /** The bytes of an alignment that is held as its logarithm plus one; 0 if there is none. */
    long alignment(long encoded, long most) {
        if (encoded < 0 || encoded > Long.numberOfTrailingZeros(most) + 1) {
            throw error("an alignment must be at most " + most);
        }
        return encoded == 0 ? 0 : 1L << encoded - 1;
    }

    /** Some operands as text, one character for each byte. */
    String text(int from, long length) {
        byte[] bytes = new byte[below(length, size - from + 1L, "string of length")];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = (byte) operands[from + index];
        }
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    String text() {
        return text(0, size);
    }

    /** Takes the text up to a zero. */
    String nextText() {
        int from = cursor;
        while (get(cursor) != 0) {
            cursor++;
        }
        return text(from, cursor++ - from);
    }

    CompileError error(String message) {
        return new CompileError(position, message);
    }

    CompileError damaged(String how) {
        return error("the bitcode is damaged: " + how);
    }
}
