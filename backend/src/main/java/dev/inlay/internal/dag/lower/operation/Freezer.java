package dev.inlay.internal.dag.lower.operation;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Type;

/**
 * Lowers {@code freeze}. Later stages may compute a node again for each user, look through it, or trust known bits that
 * poison does not have. They do none of that to a {@code copy}.
 */
final class Freezer {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Dag dag;

    Freezer(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.dag = context.dag;
    }

    int freeze(Type type, int value) {
        Packs packs = context.packs;
        int mark = packs.mark();
        for (int part = 0; part < packs.count(value); part++) {
            int node = packs.get(value, part);
            // A comparison of frozen operands always gives the same answer, and can still become part of a branch.
            int frozen = type == Type.I1
                            && dag.op(node).isCompare()
                            && context.body().function().gc() == null
                    ? build.binary(dag.op(node), frozen(dag.operand(node, 0)), frozen(dag.operand(node, 1)))
                    : frozen(node);
            // The lanes of a mask that nothing has set may be neither 0 nor -1.
            packs.push(isMask(type, part) ? build.withConstant(Op.SLT, frozen, 0) : frozen);
        }
        return packs.finish(mark);
    }

    private int frozen(int node) {
        ValueType type = dag.type(node);
        if (dag.op(node) == Op.UNDEF) {
            return type.isFloat() ? build.floatConstant(type, 0) : build.constant(type, 0);
        }
        return dag.op(node).isLeaf() ? node : build.effect(Op.COPY, type, 0, node, Dag.NONE, Dag.NONE);
    }

    private boolean isMask(Type type, int part) {
        return context.parts.isMask(context.parts.memberHolding(type, part));
    }
}
