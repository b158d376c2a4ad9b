/**
 * Passes over IR for moving collectors. A <em>reference</em> is a pointer of address space 1, or a vector of them. One
 * that points into an object is <em>derived</em> from the <em>base</em> that points to its start.
 *
 * <p>A prepared body enters and a prepared body leaves. Afterwards no reference is live across a statepoint, except
 * to be compared with a constant. A relocate on an unwind edge takes its landing pad as its token, whatever type that
 * pad has.
 */
@NullMarked
package dev.inlay.internal.ir.gc;

import org.jspecify.annotations.NullMarked;
