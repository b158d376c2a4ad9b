package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Spelling;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Numbers the names of one scope densely, in order of first sight, without copying them. A name is a run of bytes or,
 * like {@code %7}, a number. Any number of threads may {@link #find} while none adds.
 */
final class NameTable {
    static final int ABSENT = -1;

    /** The length of a name that is a number. Its hash is the number. */
    static final int NUMBERED = -1;

    private int[] slots = new int[256];
    private byte[][] arrays = new byte[64][];
    private int[] starts = new int[64];
    private int[] lengths = new int[64];
    private int[] hashes = new int[64];
    private int[] homes = new int[64];
    private int size;

    int size() {
        return size;
    }

    void clear() {
        for (int entry = 0; entry < size; entry++) {
            slots[homes[entry]] = 0;
        }
        size = 0;
    }

    /** The entry of the lexer's current name, or {@link #ABSENT}. */
    int find(Scanner name) {
        return slots[slotOf(name.nameBytes, name.nameStart, name.nameLength, name.nameHash)] - 1;
    }

    /** The entry of the lexer's current name, which is new if it equals the previous {@link #size}. */
    int enter(Scanner name) {
        return enter(name.nameBytes, name.nameStart, name.nameLength, name.nameHash);
    }

    int enterNumber(int number) {
        return enter(Scanner.NO_BYTES, 0, NUMBERED, number);
    }

    int enter(byte[] bytes, int start, int length, int hash) {
        int slot = slotOf(bytes, start, length, hash);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        if (size == starts.length) {
            grow();
            slot = slotOf(bytes, start, length, hash);
        }
        arrays[size] = bytes;
        starts[size] = start;
        lengths[size] = length;
        hashes[size] = hash;
        homes[size] = slot;
        slots[slot] = ++size;
        return size - 1;
    }

    /** The name of an entry as LLVM spells it. */
    String spelling(String sigil, int entry) {
        if (lengths[entry] == NUMBERED) {
            return sigil.concat(Integer.toString(hashes[entry]));
        }
        return Spelling.name(
                sigil, new String(arrays[entry], starts[entry], lengths[entry], StandardCharsets.ISO_8859_1));
    }

    private int slotOf(byte[] bytes, int start, int length, int hash) {
        int mask = slots.length - 1;
        for (int slot = firstSlot(hash, mask); ; slot = (slot + 1) & mask) {
            int entry = slots[slot] - 1;
            if (entry < 0 || (hashes[entry] == hash && lengths[entry] == length && matches(entry, bytes, start))) {
                return slot;
            }
        }
    }

    private static int firstSlot(int hash, int mask) {
        int mixed = hash * 0x9E3779B9;
        return (mixed ^ mixed >>> 15) & mask;
    }

    private boolean matches(int entry, byte[] bytes, int start) {
        byte[] known = arrays[entry];
        int knownStart = starts[entry];
        for (int index = lengths[entry] - 1; index >= 0; index--) {
            if (known[knownStart + index] != bytes[start + index]) {
                return false;
            }
        }
        return true;
    }

    private void grow() {
        int capacity = size * 2;
        arrays = Arrays.copyOf(arrays, capacity);
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        homes = new int[capacity];
        slots = new int[capacity * 4];
        for (int entry = 0; entry < size; entry++) {
            homes[entry] = slotOf(arrays[entry], starts[entry], lengths[entry], hashes[entry]);
            slots[homes[entry]] = entry + 1;
        }
    }
}
