/**
 * Instruction selection. A legal DAG without dead nodes enters; machine code in SSA form leaves.
 *
 * <p>A <i>cover</i> is one of the target's patterns laid over some nodes. The node at its top is its <i>root</i>, the
 * nodes inside it are <i>folded</i>, and its <i>leaves</i> are covered on their own: as a register, a compound operand
 * or flags. Every node gets its cheapest cover, operands first. Only the covers whose result is read are then emitted,
 * each where its root stands.
 */
@NullMarked
package dev.inlay.internal.dag.select;

import org.jspecify.annotations.NullMarked;
