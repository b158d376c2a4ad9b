/**
 * A target's annotations as typed records, with defaults filled in and register names resolved. Each component means
 * what the annotation's element of the same name does. A register that is not stated is {@code Register.NONE}.
 */
@NullMarked
package dev.inlay.internal.machine.settings;

import org.jspecify.annotations.NullMarked;
