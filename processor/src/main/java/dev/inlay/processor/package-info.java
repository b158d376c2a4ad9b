/**
 * The annotation processor. A target's records are read into a {@code model}, expanded into opcodes and patterns,
 * checked, merged into an automaton, and written out as Java and as a report.
 */
@NullMarked
package dev.inlay.processor;

import org.jspecify.annotations.NullMarked;
