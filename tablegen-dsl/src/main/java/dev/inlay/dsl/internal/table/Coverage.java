package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;

/** Answers the legaliser's questions from facts, in the same way at build time and at compile time. */
public abstract class Coverage implements NativeOps {
    private static final int REMEMBERED_BITS = 9;

    private final long features;

    /** Recent questions, each as its key plus one with the answer in a further low bit. */
    private final int[] remembered = new int[1 << REMEMBERED_BITS];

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
        int slot = key * 0x9E3779B9 >>> Integer.SIZE - REMEMBERED_BITS;
        int known = remembered[slot];
        if (known >>> 1 != key + 1) {
            known = key + 1 << 1 | (isAnyEnabled(key) ? 1 : 0);
            remembered[slot] = known;
        }
        return (known & 1) != 0;
    }

    private boolean isAnyEnabled(int key) {
        for (Fact fact : facts(key)) {
            if (fact.isEnabled(features)) {
                return true;
            }
        }
        return false;
    }
}
