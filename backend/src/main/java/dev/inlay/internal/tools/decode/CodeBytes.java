package dev.inlay.internal.tools.decode;

import dev.inlay.internal.object.image.Fixup;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * A run of code.
 *
 * @param fixups those of an object, by their offsets; null once the code is linked
 */
public record CodeBytes(
        byte[] bytes, long address, @Nullable NavigableMap<Integer, Fixup> fixups) {}
