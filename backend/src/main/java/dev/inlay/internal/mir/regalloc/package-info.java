/**
 * Register allocation. Machine code enters in SSA form on virtual registers. It leaves on physical registers and
 * spill slots, without phis; all that is added is copies, recomputed constants and blocks on edges.
 *
 * <p>A <i>value</i> is a virtual register. Values that phis, copies and ties connect, and that are never live
 * together, form a <i>bundle</i>. A bundle has a <i>home</i>: a spill slot or, for a constant, the instruction that
 * recomputes it. A <i>piece</i> is some of the positions at which a bundle is live, and sits in one register. Wherever
 * no piece does, the bundle is at home. A piece that finds no register evicts lighter ones or is split.
 *
 * <p>{@link dev.inlay.internal.mir.regalloc.RegisterAllocator#run} lists the steps.
 */
@NullMarked
package dev.inlay.internal.mir.regalloc;

import org.jspecify.annotations.NullMarked;
