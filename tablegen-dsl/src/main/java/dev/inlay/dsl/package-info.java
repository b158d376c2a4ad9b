/** The annotations that describe a target. {@code docs/annotations.md} is their reference. */
@NullMarked
package dev.inlay.dsl;

import org.jspecify.annotations.NullMarked;
