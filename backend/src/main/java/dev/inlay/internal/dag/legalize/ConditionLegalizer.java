package dev.inlay.internal.dag.legalize;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Fusion;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.support.LongIntMap;

/**
 * Gives a branch or a select a comparison of its own, directly in front of it, in a form that the target takes.
 *
 * <pre>
 * c = sgt a, b        ...
 * ...            ->   branch (slt b, a)
 * branch c
 * </pre>
 */
final class ConditionLegalizer {
    private final DagBuilder build;
    private final Dag dag;
    private final Legality legality;

    /** For each comparison, its region: a stretch of one block without a call. */
    private final LongIntMap regions = new LongIntMap();

    private int region;

    ConditionLegalizer(DagBuilder build, Legality legality) {
        this.build = build;
        this.dag = build.dag;
        this.legality = legality;
    }

    void clear() {
        regions.clear();
        region = 0;
    }

    void startRegion() {
        region++;
    }

    void defined(int compare) {
        regions.put(compare, region);
    }

    /** Makes the user repeat its comparison; false if it needs the comparison's value. */
    boolean fuse(int user) {
        int compare = dag.operand(user, 0);
        boolean inverted = false;
        while (isTestOfCondition(compare) && isRepeatable(dag.operand(compare, 0), user)) {
            inverted ^= dag.op(compare) == Op.EQ;
            compare = dag.operand(compare, 0);
        }
        Fusion fusion = legality.fusion(dag.op(compare), dag.sourceType(compare), dag.type(user));
        if (fusion == null || !isRepeatable(compare, user)) {
            return false;
        }
        build.insertBefore(user);
        build.setOrigin(dag.origin(compare));
        attach(user, fusion, inverted, dag.op(compare), dag.operand(compare, 0), dag.operand(compare, 1));
        return true;
    }

    /** Makes the user test a value against zero; false if the target has no such select. */
    boolean test(int user, int value) {
        Fusion fusion = legality.fusion(Op.NE, ValueType.I32, dag.type(user));
        if (fusion == null && !legality.isNative(dag.op(user), dag.type(user), dag.type(user))) {
            return false;
        }
        build.insertBefore(user);
        attach(user, fusion == null ? Fusion.AS_IS : fusion, false, Op.NE, value, build.constant(ValueType.I32, 0));
        return true;
    }

    private boolean isTestOfCondition(int compare) {
        return (dag.op(compare) == Op.EQ || dag.op(compare) == Op.NE)
                && dag.isConstant(dag.operand(compare, 1), 0)
                && dag.op(dag.operand(compare, 0)).isCompare();
    }

    /** A reference may have moved since, and a loop would rather keep one value in a register than two. */
    private boolean isRepeatable(int compare, int user) {
        if (regions.get(compare, NONE) == region) {
            return true;
        }
        int left = dag.operand(compare, 0);
        int right = dag.operand(compare, 1);
        if (dag.isReference(left) || dag.isReference(right)) {
            return false;
        }
        return dag.isConstant(right)
                || dag.function.loops.depth(dag.block(user)) <= dag.function.loops.depth(dag.block(compare));
    }

    /** Builds the comparison at the insertion point, which is in front of the user. */
    private void attach(int user, Fusion fusion, boolean inverted, Op compare, int left, int right) {
        int first = fusion.swaps() ? right : left;
        int second = fusion.swaps() ? left : right;
        dag.setOperand(user, 0, build.verbatim(fusion.applyTo(compare), ValueType.I32, 0, first, second, NONE));
        if (fusion.negates() == inverted) {
            return;
        }
        if (dag.op(user) == Op.BRANCH) {
            dag.setPayload(user, LongIntMap.pair(dag.otherTarget(user), dag.target(user)));
        } else {
            int ifTrue = dag.operand(user, 1);
            dag.setOperand(user, 1, dag.operand(user, 2));
            dag.setOperand(user, 2, ifTrue);
        }
    }
}
