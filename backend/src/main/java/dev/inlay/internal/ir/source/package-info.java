/**
 * Where a module comes from.
 *
 * <p>A {@link dev.inlay.internal.ir.source.ModuleSource} fills the model from text or from the builder, and is all that
 * the driver and the passes know of either. The other classes hold what every source does alike, so that the model is
 * the same whichever filled it.
 */
@NullMarked
package dev.inlay.internal.ir.source;

import org.jspecify.annotations.NullMarked;
