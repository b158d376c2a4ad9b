package dev.inlay.internal.object.format;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of one section's contents: some bytes, then zeros that take no memory. */
final class SectionChunk {
    private static final byte[] EMPTY = {};

    final Section section;
    final List<Fixup> fixups = new ArrayList<>();
    long alignment = 1;
    byte[] bytes = EMPTY;
    long trailingZeros;

    /** Its distance from the start of the section, once the fragments are joined. */
    long offset;

    private @Nullable ElfSection home;

    SectionChunk(Section section) {
        this.section = section;
    }

    void place(ElfSection home, long offset) {
        this.home = home;
        this.offset = offset;
    }

    ElfSection home() {
        return requireNonNull(home);
    }
}
