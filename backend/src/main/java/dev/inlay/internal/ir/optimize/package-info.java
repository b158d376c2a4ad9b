/**
 * The optimiser of {@code -O3}. {@link dev.inlay.internal.ir.optimize.ModuleOptimizer} takes a verified module and gives
 * a source of better bodies, without the globals that nothing uses any more. {@link
 * dev.inlay.internal.ir.optimize.FunctionOptimizer} lists the passes.
 *
 * <p>Between passes a body is valid, has no unreachable block, and its graph is current. A reference of a collector is
 * still a plain pointer, as statepoints come later: no pass turns one into an integer, or moves or shares such a cast.
 */
@NullMarked
package dev.inlay.internal.ir.optimize;

import org.jspecify.annotations.NullMarked;
