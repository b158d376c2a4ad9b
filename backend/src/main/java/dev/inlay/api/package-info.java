/**
 * Inlay as a library. Start at {@link dev.inlay.api.Inlay}: LLVM IR text enters, and assembly or an object file
 * leaves, with diagnostics.
 */
@NullMarked
package dev.inlay.api;

import org.jspecify.annotations.NullMarked;
