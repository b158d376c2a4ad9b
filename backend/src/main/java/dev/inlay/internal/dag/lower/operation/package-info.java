/**
 * The one entrance to the lowering of values. It takes each instruction that computes or moves data, and leaves those
 * that concern control, the frame or other threads.
 */
@NullMarked
package dev.inlay.internal.dag.lower.operation;

import org.jspecify.annotations.NullMarked;
