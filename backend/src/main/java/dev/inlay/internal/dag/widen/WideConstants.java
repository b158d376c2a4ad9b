package dev.inlay.internal.dag.widen;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.Machine;

/** Makes one wide constant of two narrow ones, in a form that is legal: a splat that a pattern takes, or a load. */
final class WideConstants {
    private final DagBuilder build;
    private final Dag dag;
    private final Machine machine;

    WideConstants(DagBuilder build, Machine machine) {
        this.build = build;
        this.dag = build.dag;
        this.machine = machine;
    }

    boolean isConstant(int vector) {
        return isSplat(vector) || dag.pooledBytes(vector) != null;
    }

    /** Whether a pattern takes two equal splats inside the instruction, as the second operand. */
    boolean isImmediate(Op user, int low, int high) {
        return areSameSplat(low, high)
                && machine.takesImmediate(user, dag.type(low).wide(), lane(low), dag.function.options.features);
    }

    int splat(int narrow) {
        return build.verbatim(Op.SPLAT, dag.type(narrow).wide(), 0, dag.operand(narrow, 0), NONE, NONE);
    }

    int join(int low, int high) {
        ValueType type = dag.type(low).wide();
        if (areSameSplat(low, high) && machine.hasConstant(type, lane(low), dag.function.options.features)) {
            return splat(low);
        }
        byte[] bytes = new byte[type.bytes()];
        copy(low, bytes, 0);
        copy(high, bytes, bytes.length / 2);
        return build.pooled(type, bytes);
    }

    private void copy(int constant, byte[] bytes, int start) {
        byte[] pooled = dag.pooledBytes(constant);
        int laneBytes = dag.type(constant).laneBits() / Byte.SIZE;
        for (int index = 0; index < bytes.length / 2; index++) {
            bytes[start + index] =
                    pooled != null ? pooled[index] : (byte) (lane(constant) >>> index % laneBytes * Byte.SIZE);
        }
    }

    private boolean isSplat(int node) {
        return dag.op(node) == Op.SPLAT
                && (dag.isConstant(dag.operand(node, 0)) || dag.op(dag.operand(node, 0)) == Op.FCONST);
    }

    private boolean areSameSplat(int low, int high) {
        return isSplat(low) && isSplat(high) && dag.type(low) == dag.type(high) && lane(low) == lane(high);
    }

    private long lane(int splat) {
        return Semantics.wrap(dag.payload(dag.operand(splat, 0)), dag.type(splat));
    }
}
