package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Access;
import java.util.Objects;

/**
 * Makes a load read only the bytes that its one user wants, extended as that user wants them.
 *
 * <pre>
 * and (load p), 255   ->   uload8 p
 * </pre>
 */
final class LoadNarrowing extends Rules {
    private final Machine machine;
    private final boolean bigEndian;

    LoadNarrowing(DagBuilder build, Machine machine) {
        super(build);
        this.machine = machine;
        this.bigEndian = machine.bigEndian();
    }

    /** The load that gives the node's value, made where the old load stood; or none. */
    int absorb(int node) {
        Op op = dag.op(node);
        if (op == Op.BITCAST) {
            boolean whole = dag.op(left(node)) == Op.LOAD
                    && isPrivate(left(node))
                    && Access.alignment(dag.access(left(node)))
                            >= Objects.requireNonNull(machine.bank(dag.type(node)))
                                    .alignment();
            return whole ? reload(left(node), Op.LOAD, dag.type(node), 0) : NONE;
        }
        int bits = keptBits(node);
        if (bits == 0) {
            return NONE;
        }
        int source = left(node);
        int shift = Math.max(0, shiftCount(source, Op.LSHR));
        if (shift > 0 && dag.useCount(source) == 1) {
            source = left(source);
        }
        if (!dag.op(source).isLoad()
                || !isPrivate(source)
                || shift % bits != 0
                || shift + bits > dag.accessBytes(source) * Byte.SIZE) {
            return NONE;
        }
        int offset = bigEndian ? dag.accessBytes(source) - (shift + bits) / Byte.SIZE : shift / Byte.SIZE;
        Op load = switch (op) {
            case SEXT8 -> Op.SLOAD8;
            case SEXT16 -> Op.SLOAD16;
            default -> bits == Byte.SIZE ? Op.ULOAD8 : bits == Short.SIZE ? Op.ULOAD16 : Op.LOAD;
        };
        return build.resize(reload(source, load, ValueType.I32, offset), dag.type(node), op != Op.AND);
    }

    private int keptBits(int node) {
        return switch (dag.op(node)) {
            case TRUNC -> Integer.SIZE;
            case SEXT8 -> Byte.SIZE;
            case SEXT16 -> Short.SIZE;
            case AND -> dag.type(node).isInteger() ? maskBits(right(node)) : 0;
            default -> 0;
        };
    }

    private int maskBits(int mask) {
        return is(mask, 0xFF) ? Byte.SIZE : is(mask, 0xFFFF) ? Short.SIZE : isWordMask(mask) ? Integer.SIZE : 0;
    }

    private boolean isWordMask(int mask) {
        return dag.type(mask) == ValueType.I64 && is(mask, 0xFFFFFFFFL);
    }

    private boolean isPrivate(int load) {
        return dag.useCount(load) == 1 && Access.isPlain(dag.access(load)) && !dag.isReference(load);
    }

    private int reload(int old, Op op, ValueType type, int offset) {
        build.insertBefore(old);
        return build.load(op, type, build.withConstant(Op.ADD, left(old), offset), Access.at(dag.access(old), offset));
    }
}
