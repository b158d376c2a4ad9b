/**
 * Floats of every format. Those that a bank holds become generic operations. The others are integers: signs, classes,
 * comparisons and the 16-bit formats are worked out in line, 80-bit arithmetic goes through memory, and the rest
 * calls the run-time libraries.
 */
@NullMarked
package dev.inlay.internal.dag.lower.floating;

import org.jspecify.annotations.NullMarked;
