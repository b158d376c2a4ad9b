package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;

/** Answers the legaliser's questions from facts, in the same way at build time and at compile time. */
public abstract class Coverage implements NativeOps {
    private final long features;

    protected Coverage(long features) {
        this.features = features;
    }

    /** The facts with a key; none if the key is unknown. */
    protected abstract Fact[] facts(int key);

    @Override
    public final boolean covers(Op op, ValueType type, ValueType source) {
        return holdsAny(Fact.Topic.COVERS.key(op, type, source));
    }

    @Override
    public final boolean branchesOn(Op compare, ValueType source) {
        return holdsAny(Fact.Topic.BRANCHES_ON.key(compare, ValueType.VOID, source));
    }

    @Override
    public final boolean selectsOn(Op compare, ValueType source, ValueType type) {
        return holdsAny(Fact.Topic.SELECTS_ON.key(compare, type, source));
    }

    @Override
    public final boolean selectsOnNonZero(ValueType type) {
        return selectsOn(Op.NE, ValueType.I32, type)
                || holdsAny(Fact.Topic.SELECTS_ON_NONZERO.key(Op.NE, type, ValueType.I32));
    }

    private boolean holdsAny(int key) {
        for (Fact fact : facts(key)) {
            if (fact.isEnabled(features)) {
                return true;
            }
        }
        return false;
    }
}
