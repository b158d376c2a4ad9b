/**
 * Reads LLVM bitcode, as LLVM 14 to 22 write it, into the same model as text. Any bytes enter; a module or a {@code
 * CompileError} leaves, in time and memory that are bounded by their number.
 *
 * <p>A file is a tree of <em>blocks</em> that hold <em>records</em>: a code and some numbers. A block states its length,
 * so the bodies are passed over at first and read later, on any thread. A position is a record's offset in bits, divided
 * by four.
 */
@NullMarked
package dev.inlay.internal.ir.bitcode;

import org.jspecify.annotations.NullMarked;
