package dev.inlay.internal.object.binary;

import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.object.dwarf.CallFrames;
import dev.inlay.internal.object.dwarf.LineTable;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Fragment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chunks of sections with what they refer to, and for a function its share of the tables that span the module. */
final class ImageFragment implements Fragment {
    /** A word of data that holds {@code symbol - from + addend}. */
    record Difference(
            SectionChunk chunk, int offset, int width, Symbol symbol, Symbol from, long addend, int position) {}

    /** A symbol that lies at a distance from another. */
    record Alias(Symbol symbol, Symbol target, long offset) {}

    final List<SectionChunk> chunks = new ArrayList<>();
    /** Each is a {@link Fixup}, or a {@link Difference} that may become one. */
    final List<Record> references = new ArrayList<>();

    final List<Alias> aliases = new ArrayList<>();

    CallFrames.@Nullable Entry frame;
    LineTable.@Nullable Sequence lines;

    /** Whether the frame goes into {@code .eh_frame}. */
    boolean hasRules;

    final List<Symbol> mappingSymbols = new ArrayList<>();

    /** Marks where code or data starts, if the target has a name for that. */
    void map(String name, SectionChunk chunk, int offset) {
        if (!name.isEmpty()) {
            Symbol symbol =
                    Symbol.implicit(name, Symbol.Binding.LOCAL, Symbol.Type.NONE, GlobalValue.Visibility.DEFAULT);
            symbol.define(chunk, offset);
            mappingSymbols.add(symbol);
        }
    }
}
