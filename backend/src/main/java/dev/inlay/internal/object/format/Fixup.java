package dev.inlay.internal.object.format;

import org.jspecify.annotations.Nullable;

/** Bytes of a {@link SectionChunk} that depend on where symbols end up. */
sealed interface Fixup {
    /** A relocation that an instruction's encoding asked for. With {@code exact}, it names the symbol itself. */
    record OfCode(int offset, int type, Symbol symbol, long addend, boolean exact) implements Fixup {}

    /** A word of data that holds {@code symbol - from + addend}, or an address if there is no {@code from}. */
    record OfData(
            int offset, int width, Symbol symbol, @Nullable Symbol from, long addend, int position) implements Fixup {}
}
