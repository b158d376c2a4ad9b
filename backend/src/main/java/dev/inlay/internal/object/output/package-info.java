/**
 * What emission writes to. Sections, symbols, data and instructions enter an {@link Output}, a {@link Fragment} at a
 * time and on any thread. The result depends only on the order in which the fragments are joined.
 */
@NullMarked
package dev.inlay.internal.object.output;

import org.jspecify.annotations.NullMarked;
