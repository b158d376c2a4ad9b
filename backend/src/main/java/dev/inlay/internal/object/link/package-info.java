/**
 * Links images: chooses each symbol's definition, gives the sections addresses and applies the fixups by their
 * formulas. Images enter, and stay as they are; a program leaves, with nothing left to relocate.
 */
@NullMarked
package dev.inlay.internal.object.link;

import org.jspecify.annotations.NullMarked;
