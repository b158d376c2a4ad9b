/** Writes an image as an ELF file, and reads ELF files. No other package knows the format's layout. */
@NullMarked
package dev.inlay.internal.object.elf;

import org.jspecify.annotations.NullMarked;
