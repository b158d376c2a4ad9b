/**
 * Turns a verified body into the form that lowering expects, and does the little optimisation that is best done on IR.
 *
 * <p>Afterwards, at every level: each block is reachable, or else has its address taken and holds only {@code
 * unreachable}; no operand is or holds a constant expression; hints such as {@code llvm.assume} are gone; and
 * vector-predication and constrained intrinsics have become plain or masked operations. Lifetime markers stay.
 */
@NullMarked
package dev.inlay.internal.ir.prepare;

import org.jspecify.annotations.NullMarked;
