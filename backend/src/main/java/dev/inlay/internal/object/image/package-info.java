/**
 * A compiled module as sections, symbols and fixups, in no file format. The ELF writer and the linker read it. A fixup
 * has a relocation's number and, where the target states them, its formula and field. Nothing here has an address yet.
 */
@NullMarked
package dev.inlay.internal.object.image;

import org.jspecify.annotations.NullMarked;
