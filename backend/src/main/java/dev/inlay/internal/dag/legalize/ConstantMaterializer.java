package dev.inlay.internal.dag.legalize;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.support.LongIntMap;

/**
 * Replaces the constants and addresses that no pattern takes.
 *
 * <pre>
 * x = fconst 1.5   ->   x = load (address of pool entry)
 * </pre>
 */
final class ConstantMaterializer {
    private final DagBuilder build;
    private final Dag dag;
    private final Machine machine;
    private final Legality legality;

    /** The load made for each constant since the region began. */
    private final LongIntMap loads = new LongIntMap();

    ConstantMaterializer(DagBuilder build, Machine machine, Legality legality) {
        this.build = build;
        this.dag = build.dag;
        this.machine = machine;
        this.legality = legality;
    }

    /** Stops reusing earlier loads. */
    void startRegion() {
        loads.clear();
    }

    /** Whether the node is a vector of one constant. */
    boolean isSplat(int node) {
        return dag.op(node) == Op.SPLAT && isScalar(dag.operand(node, 0));
    }

    /** Whether a pattern takes the user with this second operand inside the instruction. */
    boolean isImmediate(int user, int operand) {
        if (!dag.isConstant(operand) && !isSplat(operand)) {
            return false;
        }
        return machine.takesImmediate(dag.op(user), dag.type(operand), bits(operand), dag.function.options.features);
    }

    /** What a user reads in place of its operand. */
    int operandFor(int user, int index, int operand) {
        boolean stays = isSplat(user)
                || isSplat(operand) && index == 1 && dag.operandCount(user) == 2 && isImmediate(user, operand);
        return stays ? operand : inRegister(operand, user);
    }

    /** A node with the value that can be put in a register, made in front of the anchor if need be. */
    int inRegister(int value, int anchor) {
        Op op = dag.op(value);
        if (op == Op.GOT && !legality.isNative(op, build.pointer, build.pointer)) {
            // A target without a global offset table is linked statically.
            return build.leaf(Op.SYMBOL, build.pointer, dag.payload(value));
        }
        if (op != Op.FCONST && !isSplat(value)
                || machine.hasConstant(dag.type(value), bits(value), dag.function.options.features)) {
            return value;
        }
        int load = loads.get(value, NONE);
        if (load == NONE) {
            build.insertBefore(anchor);
            load = build.pooled(dag.type(value), bytes(dag.type(value), bits(value)));
            loads.put(value, load);
        }
        return load;
    }

    private boolean isScalar(int node) {
        return dag.isConstant(node) || dag.op(node) == Op.FCONST;
    }

    private long bits(int constant) {
        return Semantics.wrap(
                dag.payload(isScalar(constant) ? constant : dag.operand(constant, 0)), dag.type(constant));
    }

    private byte[] bytes(ValueType type, long lane) {
        int size = type.laneBits() / Byte.SIZE;
        byte[] bytes = new byte[type.bytes()];
        for (int index = 0; index < bytes.length; index++) {
            int place = machine.bigEndian() ? size - 1 - index % size : index % size;
            bytes[index] = (byte) (lane >>> place * Byte.SIZE);
        }
        return bytes;
    }
}
