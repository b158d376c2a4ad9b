/**
 * Rewrites the nodes that no pattern covers, by the plans of {@link dev.inlay.dsl.internal.legal.Legality}.
 *
 * <p>Afterwards a pattern covers every node. The condition of a branch or a select is a comparison in the same block
 * that the target takes directly. Float and vector constants that no pattern takes are loads from the pool.
 */
@NullMarked
package dev.inlay.internal.dag.legalize;

import org.jspecify.annotations.NullMarked;
