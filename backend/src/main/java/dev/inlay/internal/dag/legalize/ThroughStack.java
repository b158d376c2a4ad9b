package dev.inlay.internal.dag.legalize;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.StackSlots;

/** Moves a value between banks or lanes by storing it in a fresh slot and loading it again. */
final class ThroughStack {
    private final DagBuilder build;
    private final Dag dag;

    ThroughStack(DagBuilder build) {
        this.build = build;
        this.dag = build.dag;
    }

    int pass(Op op, ValueType type, int a, int b, int c) {
        if (op == Op.SELECT) {
            return load(Op.LOAD, type, build.select(a, stored(b), stored(c)), type.bytes());
        }
        int slot = stored(a);
        int laneBytes = dag.type(a).laneBits() / Byte.SIZE;
        if (op == Op.EXTRACT) {
            Op load = laneBytes == 1 ? Op.ULOAD8 : laneBytes == 2 ? Op.ULOAD16 : Op.LOAD;
            return load(load, type, build.withConstant(Op.ADD, slot, dag.payload(b) * laneBytes), laneBytes);
        }
        if (op == Op.INSERT) {
            Op store = laneBytes == 1 ? Op.STORE8 : laneBytes == 2 ? Op.STORE16 : Op.STORE;
            build.store(store, build.withConstant(Op.ADD, slot, dag.payload(c) * laneBytes), b, access(laneBytes));
        }
        return load(Op.LOAD, type, slot, type.bytes());
    }

    private int stored(int value) {
        int bytes = dag.type(value).bytes();
        int slot = build.slotAddress(dag.function.slots.add(StackSlots.Kind.LOCAL, bytes, alignment(bytes)));
        build.store(Op.STORE, slot, value, access(bytes));
        return slot;
    }

    private int load(Op op, ValueType type, int address, int bytes) {
        return build.load(op, type, address, access(bytes));
    }

    private int access(int bytes) {
        return Access.aligned(alignment(bytes));
    }

    private int alignment(int bytes) {
        return Math.min(bytes, dag.function.abi.slotAlignment());
    }
}
