package dev.inlay.internal.object.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pieces of sections, and for a function its share of the tables that span the module. */
record ElfFragment(List<SectionChunk> pieces, CallFrames.@Nullable Entry frame, LineTable.@Nullable Sequence lines)
        implements Fragment {}
