/**
 * Checks that look beyond one string: at a record as a whole, at records side by side, and at the whole target. An
 * expanded target enters, and problems leave, each on the author's own element.
 */
@NullMarked
package dev.inlay.processor.check;

import org.jspecify.annotations.NullMarked;
