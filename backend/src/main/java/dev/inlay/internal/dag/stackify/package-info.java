/**
 * Allocates a stack of float registers. A legal DAG enters whose {@code stacked} nodes compute on named floats. It
 * leaves with the target's stack instructions in their place, as effects, and without phis of such floats. The stack is
 * empty at every call and around inline assembly, but for the floats that are passed in it.
 */
@NullMarked
package dev.inlay.internal.dag.stackify;

import org.jspecify.annotations.NullMarked;
