/**
 * Simplifies single instructions for the optimiser. {@link dev.inlay.internal.ir.rewrite.Peepholes} takes one and gives
 * a value that may stand for it: the same, or less often poison. The classes whose names start with {@code Ir} are
 * compiled from the rules in {@code src/main/rewrites}.
 *
 * <p>Afterwards constants stand on the right, comparisons with constants are strict, and a {@code getelementptr} of
 * scalars has one index, as wide as its pointer.
 */
@NullMarked
package dev.inlay.internal.ir.rewrite;

import org.jspecify.annotations.NullMarked;
