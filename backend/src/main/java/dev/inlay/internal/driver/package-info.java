/**
 * Runs the stages. A module's text enters; its functions are compiled on several threads; the output leaves, or the
 * errors in source order. Neither depends on the number of threads.
 */
@NullMarked
package dev.inlay.internal.driver;

import org.jspecify.annotations.NullMarked;
