/**
 * Checks a built target: its rules and expansions against the meaning of the generic operations, its encodings against
 * the assembler, its instructions against the hardware, and its platform against the C compiler.
 * A target enters, and findings that name a record leave.
 *
 * <p>A <i>trial</i> is one use of a pattern. Composing its instructions' meanings gives a <i>claim</i>, which is tested
 * and proved; wrapping them in a function gives an <i>experiment</i>, which is run. Nothing here runs while a program
 * is compiled.
 */
@NullMarked
package dev.inlay.internal.tools.selftest;

import org.jspecify.annotations.NullMarked;
