package dev.inlay.internal.object.image;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A run of one section's contents: some bytes, then zeros that take no memory. Threads make chunks independently. */
public final class SectionChunk {
    private static final byte[] EMPTY = {};

    public final Section section;
    public long alignment = 1;
    public byte[] bytes = EMPTY;
    public long trailingZeros;

    private long offset;
    private @Nullable ImageSection home;

    public SectionChunk(Section section) {
        this.section = section;
    }

    void place(ImageSection home, long offset) {
        this.home = home;
        this.offset = offset;
    }

    /** The section that it has been added to. */
    public ImageSection home() {
        return requireNonNull(home);
    }

    /** Its distance from the start of that section. */
    public long offset() {
        return offset;
    }
}
