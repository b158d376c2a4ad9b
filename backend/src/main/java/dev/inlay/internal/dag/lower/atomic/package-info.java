/**
 * Atomic accesses and fences. What the target has no pattern for becomes a loop around {@code cmpxchg}, on the word
 * that holds a narrow value; what is too wide or misaligned for that becomes a call of {@code libatomic}.
 */
@NullMarked
package dev.inlay.internal.dag.lower.atomic;

import org.jspecify.annotations.NullMarked;
