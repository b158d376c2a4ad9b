/** Unwind rules, line tables and debug information, in DWARF's forms. Each is written to an output as plain data. */
@NullMarked
package dev.inlay.internal.object.dwarf;

import org.jspecify.annotations.NullMarked;
