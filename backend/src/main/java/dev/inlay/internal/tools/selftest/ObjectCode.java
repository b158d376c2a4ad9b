package dev.inlay.internal.tools.selftest;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The code of an ELF object with one text section, and its relocations against undefined symbols. */
final class ObjectCode {
    record Fixup(long offset, int type, long addend) {}

    private static final int RELA = 4;
    private static final int EXECUTABLE = 4;

    private final ByteBuffer file;
    private final int word;

    final List<Fixup> fixups = new ArrayList<>();
    byte[] text = {};

    ObjectCode(byte[] bytes) {
        file = ByteBuffer.wrap(bytes).order(bytes[5] == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        word = bytes[4] == 2 ? Long.BYTES : Integer.BYTES;
        int count = file.getShort(36 + 3 * word);
        for (int section = 0; section < count; section++) {
            if ((word(header(section) + 8) & EXECUTABLE) != 0) {
                text = Arrays.copyOfRange(bytes, start(section), end(section));
            } else if (file.getInt(header(section) + 4) == RELA) {
                readFixups(section);
            }
        }
    }

    private void readFixups(int section) {
        int symbols = start(file.getInt(header(section) + 8 + 4 * word));
        int typeBits = word == Long.BYTES ? 32 : 8;
        for (int at = start(section); at < end(section); at += 3 * word) {
            long info = word(at + word);
            int symbol = (int) (info >>> typeBits);
            int home = word == Long.BYTES ? symbols + 24 * symbol + 6 : symbols + 16 * symbol + 14;
            if (symbol != 0 && file.getShort(home) == 0) {
                fixups.add(new Fixup(word(at), (int) (info & ((1L << typeBits) - 1)), word(at + 2 * word)));
            }
        }
    }

    private int header(int section) {
        return (int) word(24 + 2 * word) + section * (16 + 6 * word);
    }

    private int start(int section) {
        return (int) word(header(section) + 8 + 2 * word);
    }

    private int end(int section) {
        return start(section) + (int) word(header(section) + 8 + 3 * word);
    }

    private long word(int at) {
        return word == Long.BYTES ? file.getLong(at) : file.getInt(at);
    }
}
