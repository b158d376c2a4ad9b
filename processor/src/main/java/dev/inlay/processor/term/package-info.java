/**
 * Gives names their meaning. An expression and the bindings of one variant of a record enter; a folded term leaves,
 * which can be tested at build time as far as it calls no method, and becomes Java for the rest.
 */
@NullMarked
package dev.inlay.processor.term;

import org.jspecify.annotations.NullMarked;
