package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.support.IntList;

/**
 * Makes one load of those that are shifted and joined into a number, in either byte order.
 *
 * <pre>
 * or (uload8 p), (shl (uload8 p + 1), 8)   ->   uload16 p
 * </pre>
 */
final class LoadMerging extends Rules {
    private static final int WINDOW = 16;
    private static final int MOST_STEPS = 32;

    private final WideAccesses wide;

    /** Since the last effect: each value that is bytes of memory, its load, and 1 if the bytes are reversed. */
    private final IntList recent = new IntList();

    /** For each byte of the number, from the least significant, its offset from the base. */
    private final long[] offsets = new long[Long.BYTES];

    private int filledBytes;
    private int lowest;
    private int steps;

    LoadMerging(DagBuilder build, WideAccesses wide) {
        super(build);
        this.wide = wide;
    }

    void forget() {
        recent.clear();
    }

    /** Takes note of a plain load. */
    void load(int load) {
        if (dag.op(load) == Op.ULOAD8
                || dag.op(load) == Op.ULOAD16
                || (dag.op(load) == Op.LOAD && dag.type(load) == ValueType.I32)) {
            remember(load, load, false);
        }
    }

    /** The value of the {@code or} at the insertion point, from one load; or none. */
    int merge(int or) {
        filledBytes = 0;
        lowest = NONE;
        steps = 0;
        if (recent.isEmpty() || !dag.type(or).isInteger() || !gather(or, 0, Long.BYTES)) {
            return NONE;
        }
        int bytes = Integer.bitCount(filledBytes);
        boolean descending = offsets[0] > offsets[1];
        boolean reversed = descending != wide.bigEndian;
        if (Integer.bitCount(bytes) != 1
                || filledBytes != (1 << bytes) - 1
                || !wide.allows(bytes, dag.access(lowest), reversed)) {
            return NONE;
        }
        for (int place = 0; place < bytes; place++) {
            if (offsets[place] != offset(lowest) + (descending ? bytes - 1 - place : place)) {
                return NONE;
            }
        }
        int access = Access.aligned(Access.alignment(dag.access(lowest)));
        int load = build.load(
                bytes == Short.BYTES ? Op.ULOAD16 : Op.LOAD, WideAccesses.carrier(bytes), left(lowest), access);
        int value = reversed ? wide.reverse(load, bytes) : load;
        remember(value, load, reversed);
        return build.resize(value, dag.type(or), false);
    }

    private void remember(int value, int load, boolean reversed) {
        recent.add(value);
        recent.add(load);
        recent.add(reversed ? 1 : 0);
    }

    /** Enters the bytes of a node that lands at byte {@code place}, if they are all loaded and lie below {@code end}. */
    private boolean gather(int node, int place, int end) {
        int limit = Math.min(end, place + dag.type(node).bytes());
        if (++steps > MOST_STEPS || dag.useCount(node) > 1 && steps > 1) {
            return false;
        }
        int shift = shiftCount(node, Op.SHL);
        if (dag.op(node) == Op.OR) {
            return gather(left(node), place, limit) && gather(right(node), place, limit);
        } else if (dag.op(node) == Op.ZEXT) {
            return gather(left(node), place, limit);
        } else if (shift >= 0) {
            return shift % Byte.SIZE == 0 && gather(left(node), place + shift / Byte.SIZE, limit);
        }
        for (int at = recent.size() - 3; at >= Math.max(0, recent.size() - 3 * WINDOW); at -= 3) {
            if (recent.get(at) == node) {
                return enter(recent.get(at + 1), (recent.get(at + 2) != 0) != wide.bigEndian, place, limit);
            }
        }
        return false;
    }

    private boolean enter(int load, boolean descending, int place, int limit) {
        int bytes = dag.accessBytes(load);
        int taken = ((1 << bytes) - 1) << place;
        if (place + bytes > limit || (filledBytes & taken) != 0 || (lowest != NONE && base(load) != base(lowest))) {
            return false;
        }
        filledBytes |= taken;
        lowest = lowest == NONE || offset(load) < offset(lowest) ? load : lowest;
        for (int index = 0; index < bytes; index++) {
            offsets[place + index] = offset(load) + (descending ? bytes - 1 - index : index);
        }
        return true;
    }
}
