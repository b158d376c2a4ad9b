/**
 * The output that encodes: instructions and data enter, and an image leaves. Distances within a section are filled in,
 * so every fixup that remains needs a linker.
 */
@NullMarked
package dev.inlay.internal.object.binary;

import org.jspecify.annotations.NullMarked;
