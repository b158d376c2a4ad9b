/**
 * Compiles modules into this process, and calls them. Start at {@link dev.inlay.api.jit.Jit}.
 *
 * <p>These classes compile against Java 17. Running them needs JDK 22 or later, on Linux.
 */
@NullMarked
package dev.inlay.api.jit;

import org.jspecify.annotations.NullMarked;
