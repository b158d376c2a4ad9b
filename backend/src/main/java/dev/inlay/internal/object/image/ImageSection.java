package dev.inlay.internal.object.image;

import dev.inlay.internal.ir.DataLayout;
import java.util.ArrayList;
import java.util.List;

/** A section's whole contents. Whatever lies between its chunks is zero. */
public final class ImageSection {
    private final List<SectionChunk> chunks = new ArrayList<>();
    private final List<Fixup> fixups = new ArrayList<>();

    private Section section;
    private long alignment = 1;
    private long size;

    public ImageSection(Section section) {
        this.section = section;
    }

    /** Its name and kind, with the flags of all its chunks. */
    public Section section() {
        return section;
    }

    public List<SectionChunk> chunks() {
        return chunks;
    }

    public List<Fixup> fixups() {
        return fixups;
    }

    public long alignment() {
        return alignment;
    }

    /** At most {@link DataLayout#TOO_LARGE}. */
    public long size() {
        return size;
    }

    /** The bytes between the present end and a chunk that would come next. */
    public long gapBefore(SectionChunk chunk) {
        return DataLayout.alignUp(size, chunk.alignment) - size;
    }

    public void add(SectionChunk chunk) {
        chunk.place(this, size + gapBefore(chunk));
        size = Math.min(chunk.offset() + chunk.bytes.length + chunk.trailingZeros, DataLayout.TOO_LARGE);
        alignment = Math.max(alignment, chunk.alignment);
        int flags = section.flags() | chunk.section.flags();
        if (flags != section.flags()) {
            section = section.withFlags(flags);
        }
        chunks.add(chunk);
    }
}
