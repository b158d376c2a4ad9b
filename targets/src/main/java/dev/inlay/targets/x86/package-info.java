/**
 * x86-64 for Linux: the System V calling convention, SSE2 and x87, and later extensions by feature. Text is in AT&amp;T
 * syntax, with the result last. Where an instruction has several encodings, the records choose as GNU as does.
 */
@NullMarked
package dev.inlay.targets.x86;

import org.jspecify.annotations.NullMarked;
