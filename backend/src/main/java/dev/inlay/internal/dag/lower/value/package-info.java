/**
 * How IR values become nodes. A type is cut into <em>parts</em>, each of a type that the target holds, and a value is
 * a <em>pack</em> with one node for each part. The rest of lowering shares these through one context.
 */
@NullMarked
package dev.inlay.internal.dag.lower.value;

import org.jspecify.annotations.NullMarked;
