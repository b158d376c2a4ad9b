/** Writes a target's tables and expressions as Java that is meant to be read, the same bytes on every build. */
@NullMarked
package dev.inlay.processor.generate;

import org.jspecify.annotations.NullMarked;
