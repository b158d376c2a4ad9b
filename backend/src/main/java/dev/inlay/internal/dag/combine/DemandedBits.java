package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;

/** Looks through operations that change only bits which their user ignores. */
final class DemandedBits extends Rules {
    private static final int BUDGET = 4;

    DemandedBits(DagBuilder build) {
        super(build);
    }

    /** An existing node that agrees with {@code node} in the demanded bits. */
    int strip(int node, long demanded) {
        long bits = Semantics.unsigned(demanded, dag.type(node));
        int plain = node;
        for (int step = 0; step < BUDGET && keeps(plain, bits); step++) {
            plain = left(plain);
        }
        return plain;
    }

    /**
     * Like {@link #strip}, but also rebuilds the arithmetic that has no other user, since its low bits depend on low
     * bits alone. It needs use counts.
     */
    int narrow(int node, long lowBits) {
        return narrow(node, lowBits, BUDGET);
    }

    private int narrow(int node, long lowBits, int budget) {
        int plain = strip(node, lowBits);
        Op op = dag.op(plain);
        boolean carriesUpward =
                op == Op.ADD || op == Op.SUB || op == Op.MUL || op == Op.AND || op == Op.OR || op == Op.XOR;
        if (budget == 0 || !carriesUpward || dag.useCount(plain) != 1 || dag.block(plain) != build.block()) {
            return plain;
        }
        int a = narrow(left(plain), lowBits, budget - 1);
        int b = narrow(right(plain), lowBits, budget - 1);
        return a == left(plain) && b == right(plain) ? plain : build.binary(op, a, b);
    }

    /** Whether the node gives its first operand unchanged in these bits. */
    private boolean keeps(int node, long bits) {
        return switch (dag.op(node)) {
            case AND -> isConstant(right(node)) && (bits & ~value(right(node))) == 0;
            case OR, XOR -> isConstant(right(node)) && (bits & value(right(node))) == 0;
            case SEXT8 -> bits >>> Byte.SIZE == 0;
            case SEXT16 -> bits >>> Short.SIZE == 0;
            default -> false;
        };
    }
}
