/**
 * Strength reduction. In each innermost loop without calls, an address that moves in step with a counter becomes what
 * the target computes for free, and a counter that is left only to end the loop is removed. A combined DAG enters and
 * leaves; the blocks do not change.
 */
@NullMarked
package dev.inlay.internal.dag.induction;

import org.jspecify.annotations.NullMarked;
