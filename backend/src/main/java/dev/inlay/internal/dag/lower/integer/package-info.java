/**
 * Integers of any width, as packs of words. Each operation takes the width, accepts arbitrary bits above it and may
 * leave arbitrary bits there. A comparison gives 0 or 1.
 */
@NullMarked
package dev.inlay.internal.dag.lower.integer;

import org.jspecify.annotations.NullMarked;
