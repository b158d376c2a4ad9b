/**
 * Makes the DAG smaller without changing its meaning. {@link dev.inlay.internal.dag.combine.Simplifications} works on
 * each operation as it is built; {@link dev.inlay.internal.dag.combine.Combiner} then does what needs the whole function.
 *
 * <p>Afterwards constants stand on the right, a constant is added and not subtracted, a multiplication by a power of
 * two is a shift, and a comparison is against zero where it can be.
 */
@NullMarked
package dev.inlay.internal.dag.combine;

import org.jspecify.annotations.NullMarked;
