/**
 * Joins pairs of vectors into wide ones. A legal DAG enters, with the pairs that lowering has suggested; a legal DAG
 * leaves, in which each new node is one that the target has a pattern for. Code is right without this step, only slower.
 */
@NullMarked
package dev.inlay.internal.dag.widen;

import org.jspecify.annotations.NullMarked;
