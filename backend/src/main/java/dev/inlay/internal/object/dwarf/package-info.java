/**
 * Unwind rules, line tables and debug information, in DWARF's forms. Each is written to an output as plain data.
 *
 * <p>{@link dev.inlay.internal.object.dwarf.FunctionDebug} places one function's scopes and variables, on that function's
 * thread. {@link dev.inlay.internal.object.dwarf.DebugSections} then adds names and types and writes the unit. No order
 * depends on the ids of metadata nodes, which differ between text and bitcode.
 */
@NullMarked
package dev.inlay.internal.object.dwarf;

import org.jspecify.annotations.NullMarked;
