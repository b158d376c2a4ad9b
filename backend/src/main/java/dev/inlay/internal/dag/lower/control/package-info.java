/**
 * Terminators and phis. Each IR block keeps its number, and blocks that lowering adds come after. An edge that cannot
 * be split later, from an invoke or an indirect jump, leads to a block of its own.
 */
@NullMarked
package dev.inlay.internal.dag.lower.control;

import org.jspecify.annotations.NullMarked;
