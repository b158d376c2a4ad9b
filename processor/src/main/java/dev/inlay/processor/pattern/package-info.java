/**
 * Patterns as typed trees. A statement of {@code means} or {@code match} enters; every way to type it leaves, with
 * the plainer shapes that it also serves.
 */
@NullMarked
package dev.inlay.processor.pattern;

import org.jspecify.annotations.NullMarked;
