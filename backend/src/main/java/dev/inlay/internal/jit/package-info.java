/**
 * Loads images into this process.
 *
 * <p>An image enters, and leaves as code and data at fixed addresses: linked against earlier images and the system's
 * libraries, known to the unwinder, and never writable and executable at once. All of it is Java 17 except the one
 * implementation of {@link dev.inlay.internal.jit.HostProcess}, in {@code src/main/java22}.
 */
@NullMarked
package dev.inlay.internal.jit;

import org.jspecify.annotations.NullMarked;
