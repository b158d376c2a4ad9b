package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.KnownBits;

/** The words in which rewrite rules are written. A rule gives the node that takes an operation's place, or none. */
abstract class Rules {
    final DagBuilder build;
    final Dag dag;

    Rules(DagBuilder build) {
        this.build = build;
        this.dag = build.dag;
    }

    final int left(int node) {
        return dag.operand(node, 0);
    }

    final int right(int node) {
        return dag.operand(node, 1);
    }

    final int width(int node) {
        return dag.type(node).laneBits();
    }

    /** Whether it is an integer constant, or the splat of one. */
    final boolean isConstant(int node) {
        return dag.isConstant(node) || dag.op(node) == Op.SPLAT && dag.isConstant(left(node));
    }

    final boolean is(int node, long value) {
        return isConstant(node) && value(node) == value;
    }

    /** The value of a constant, sign-extended from its lane. */
    final long value(int constant) {
        return dag.isConstant(constant)
                ? dag.payload(constant)
                : Semantics.wrap(dag.payload(left(constant)), dag.type(constant));
    }

    /** Whether the node applies {@code op} to something and a constant. */
    final boolean hasConstant(int node, Op op) {
        return dag.op(node) == op && isConstant(right(node));
    }

    /** The count of a shift by a constant within the width; otherwise -1. */
    final int shiftCount(int node, Op shift) {
        return hasConstant(node, shift) && value(right(node)) >= 0 && value(right(node)) < width(node)
                ? (int) value(right(node))
                : -1;
    }

    final boolean isNegation(int node) {
        return dag.op(node) == Op.SUB && is(left(node), 0);
    }

    /** The bits of a lane that may be 1. */
    final long ones(int node) {
        return Semantics.unsigned(KnownBits.ones(dag, node), dag.type(node));
    }

    final boolean isNonNegative(int node) {
        return ones(node) >>> width(node) - 1 == 0;
    }

    /** Whether it is a scalar known to be 0 or 1. */
    final boolean isBoolean(int node) {
        return dag.type(node).isInteger() && (ones(node) & ~1L) == 0;
    }

    final int negate(int node) {
        return build.binary(Op.SUB, build.constant(dag.type(node), 0), node);
    }

    /** The address of a load or a store, without its constant {@link #offset}. */
    final int base(int access) {
        return hasConstant(left(access), Op.ADD) ? left(left(access)) : left(access);
    }

    final long offset(int access) {
        return hasConstant(left(access), Op.ADD) ? value(right(left(access))) : 0;
    }
}
