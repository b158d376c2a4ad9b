/**
 * Register allocation. Machine code enters in SSA form on virtual registers. It leaves on physical registers and
 * spill slots, without phis; all that is added is copies, recomputed constants and blocks on edges.
 *
 * <p>A <i>value</i> is a virtual register. Values that phis, copies and ties connect, and that are never live
 * together, form a <i>bundle</i>. A live <i>interval</i> is some of the positions at which a bundle is live, and has one register.
 * Wherever no interval covers it, the bundle is <i>spilled</i>: it is in its spill slot or, if a constant, is recomputed.
 * An interval that finds no register evicts lighter ones or is split.
 *
 * <p>{@link dev.inlay.internal.mir.regalloc.RegisterAllocator#run} lists the steps.
 */
@NullMarked
package dev.inlay.internal.mir.regalloc;

import org.jspecify.annotations.NullMarked;
