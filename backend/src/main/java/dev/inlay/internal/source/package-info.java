/** Input bytes and the errors found in them. A position is a byte offset until it is shown to a person. */
@NullMarked
package dev.inlay.internal.source;

import org.jspecify.annotations.NullMarked;
