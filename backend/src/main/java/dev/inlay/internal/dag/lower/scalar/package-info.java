/**
 * The meaning of each pure instruction and intrinsic on scalars, which is also its meaning on one lane of a vector.
 */
@NullMarked
package dev.inlay.internal.dag.lower.scalar;

import org.jspecify.annotations.NullMarked;
