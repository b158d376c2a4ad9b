/**
 * Inline assembly. Constraints become a site's uses and results, and the text becomes pieces that emission fills in.
 * The labels of a {@code callbr} stay inside the text, which reports in a register which one was taken, so the node
 * that leaves always falls through.
 */
@NullMarked
package dev.inlay.internal.dag.lower.assembly;

import org.jspecify.annotations.NullMarked;
