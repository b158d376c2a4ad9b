/**
 * Reads LLVM IR text, from LLVM 14 to 22, into the model.
 *
 * <p>{@link dev.inlay.internal.ir.text.ModuleReader} skims the file once to find its top-level entities, then reads all
 * but function bodies and metadata. Each thread reads bodies with its own {@link dev.inlay.internal.ir.text.BodyParser}.
 * Metadata is read only when something asks for it.
 *
 * <p>Afterwards every name is resolved, every operand has the type that it was written with, every block ends in a
 * terminator and every constant is well typed. The rest is for the verifier. Old spellings have become today's: typed
 * pointers are opaque, intrinsics have their current parameters, and debug records are gone.
 */
@NullMarked
package dev.inlay.internal.ir.text;

import org.jspecify.annotations.NullMarked;
