/**
 * The builder's module as a source.
 *
 * <p>The builder fills a {@link dev.inlay.internal.ir.built.Draft}, which is the model without a target: alignments may
 * be unstated, and constant expressions are not folded. Each compilation copies the draft into a model of its own, with
 * the target's layout, so the draft can be compiled again, for any target. Text is printed only when someone asks for
 * it, or for the line of a diagnostic.
 */
@NullMarked
package dev.inlay.internal.ir.built;

import org.jspecify.annotations.NullMarked;
