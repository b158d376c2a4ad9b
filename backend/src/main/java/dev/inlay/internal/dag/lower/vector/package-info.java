/**
 * Operations on vectors as wholes. Packed vectors are worked on a register at a time where the target can; a method
 * that cannot gives {@code Dag.NONE}, and its caller goes lane by lane.
 */
@NullMarked
package dev.inlay.internal.dag.lower.vector;

import org.jspecify.annotations.NullMarked;
