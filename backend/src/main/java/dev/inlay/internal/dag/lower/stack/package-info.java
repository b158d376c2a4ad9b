/**
 * A function's own stack: allocas become slots or moves of the stack pointer, and the intrinsics that inspect the
 * frame become reads of it. No slot is aligned beyond the stack.
 */
@NullMarked
package dev.inlay.internal.dag.lower.stack;

import org.jspecify.annotations.NullMarked;
