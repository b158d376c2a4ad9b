package dev.inlay.internal.object.elf;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.support.ByteSink;

/** Appends fields in the class and byte order of a target's ELF files. */
final class ElfWords {
    final ByteSink bytes = new ByteSink();
    final int addressBytes;
    private final boolean bigEndian;

    ElfWords(Machine machine) {
        addressBytes = machine.pointer().bytes();
        bigEndian = machine.bigEndian();
    }

    boolean isWide() {
        return addressBytes == Long.BYTES;
    }

    void half(int value) {
        bytes.putWord(value, 2, bigEndian);
    }

    void word(int value) {
        bytes.putWord(value, 4, bigEndian);
    }

    /** An address, an offset or a size. */
    void address(long value) {
        bytes.putWord(value, addressBytes, bigEndian);
    }
}
