/**
 * The names by which a module asks for something, as far as LLVM knows them and they belong to no one target. A table for
 * each kind says whether a name is honoured, harmless or refused, and why. A test prints the tables into the manual.
 */
@NullMarked
package dev.inlay.internal.ir.requests;

import org.jspecify.annotations.NullMarked;
