package dev.inlay.internal.object.image;

import dev.inlay.dsl.internal.table.RelocationRow;

/**
 * Bytes that depend on where a symbol ends up.
 *
 * @param chunkOffset where the field starts in its chunk
 * @param exact whether a file must name the symbol itself, and not its section with a greater addend
 */
public record Fixup(
        SectionChunk chunk, int chunkOffset, RelocationRow relocation, Symbol symbol, long addend, boolean exact) {
    /** Where the field starts in its section. */
    public long offset() {
        return chunk.offset() + chunkOffset;
    }
}
