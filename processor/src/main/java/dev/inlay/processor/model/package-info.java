/**
 * A target as its author declared it. Annotated elements enter; a {@link dev.inlay.processor.model.Description}
 * leaves, in which every string is parsed, every component has a kind, and every register and feature is known.
 */
@NullMarked
package dev.inlay.processor.model;

import org.jspecify.annotations.NullMarked;
