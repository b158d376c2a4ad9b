/**
 * Writes globals and function bodies as LLVM IR text, which both the reader and LLVM accept. Metadata is left out.
 */
@NullMarked
package dev.inlay.internal.ir.print;

import org.jspecify.annotations.NullMarked;
