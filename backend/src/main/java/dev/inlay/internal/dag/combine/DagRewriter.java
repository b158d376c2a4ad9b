package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;

/** The words that compiled rewrites use, as they apply to the DAG. */
abstract class DagRewriter extends Rules {
    static final int NONE = Dag.NONE;
    static final ValueType TRUTH = ValueType.I32;

    DagRewriter(DagBuilder build) {
        super(build);
    }

    final Op op(int node) {
        return dag.op(node);
    }

    final ValueType type(int node) {
        return dag.type(node);
    }

    final boolean isScalar(int node) {
        return dag.type(node).isInteger();
    }

    final boolean isNegatable(int node) {
        return dag.op(node).hasNegation() && isScalar(node);
    }

    /** A node that is newer than the last count may turn out to have more. */
    final boolean hasOneUse(int node) {
        return dag.useCount(node) <= 1;
    }

    final int signBits(int node) {
        return dag.signBits(node);
    }

    final boolean signExtendsWords() {
        return build.signExtendsWords;
    }

    static int width(ValueType type) {
        return type.laneBits();
    }

    static long wrap(long number, ValueType type) {
        return Semantics.wrap(number, type);
    }

    static long unsigned(long number, ValueType type) {
        return Semantics.unsigned(number, type);
    }

    static int trailingZeros(long number) {
        return Long.numberOfTrailingZeros(number);
    }

    static boolean holds(Op comparison, long left, long right) {
        return Semantics.evaluate(comparison, TRUTH, ValueType.I64, left, right, 0) != 0;
    }

    final int constant(ValueType type, long number) {
        return build.constant(type, number);
    }

    final int build(Op op, ValueType type, int operand) {
        return build.apply(op, type, operand, NONE, NONE);
    }

    final int build(Op op, ValueType type, int left, int right) {
        return build.apply(op, type, left, right, NONE);
    }

    final int select(int condition, int ifTrue, int ifFalse) {
        return build.select(condition, ifTrue, ifFalse);
    }

    final int not(int comparison) {
        return build.binary(op(comparison).negated(), left(comparison), right(comparison));
    }

    /** A select's comparison may never have been simplified, so it is built again. */
    final int number(ValueType type, int comparison) {
        return build.resize(build.binary(op(comparison), left(comparison), right(comparison)), type, false);
    }

    final int fired(String rule, int result) {
        build.rewrites.note(rule);
        return result;
    }
}
