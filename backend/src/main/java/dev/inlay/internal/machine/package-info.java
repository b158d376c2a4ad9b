/**
 * A target as the back end sees it: registers, instructions and settings, read from the generated tables. Nothing
 * here changes once loaded, so threads share it.
 */
@NullMarked
package dev.inlay.internal.machine;

import org.jspecify.annotations.NullMarked;
