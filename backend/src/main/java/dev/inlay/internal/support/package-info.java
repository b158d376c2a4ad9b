/** Growable primitive containers, which keep their storage when cleared so that passes can reuse them. */
@NullMarked
package dev.inlay.internal.support;

import org.jspecify.annotations.NullMarked;
