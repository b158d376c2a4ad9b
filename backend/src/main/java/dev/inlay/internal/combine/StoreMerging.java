package dev.inlay.internal.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Access;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.util.IntList;

/** Makes one store of two that put constants side by side, where the wider store is allowed and its constant short. */
final class StoreMerging extends Rules {
    private static final int WINDOW = 8;

    private final boolean bigEndian;
    private final boolean strictAlignment;

    /** Stores of constants, all from one base, whose bytes nothing has read or written since. */
    private final IntList pending = new IntList();

    StoreMerging(DagBuilder build, Machine machine) {
        super(build);
        this.bigEndian = machine.bigEndian();
        this.strictAlignment = machine.isa().flag("strictAlignment");
    }

    void forget() {
        pending.clear();
    }

    /** Takes the plain store at the insertion point, and may put a wider one in its place. */
    void store(int store) {
        int kept = 0;
        for (int index = Math.max(0, pending.size() - WINDOW); index < pending.size(); index++) {
            if (isApartFrom(pending.get(index), store)) {
                pending.set(kept++, pending.get(index));
            }
        }
        pending.truncate(kept);
        if (!dag.isConstant(right(store))) {
            return;
        }
        int last = store;
        for (int index = pending.size() - 1; index >= 0; index--) {
            int earlier = pending.get(index);
            int merged = offset(earlier) < offset(last) ? merge(earlier, last) : merge(last, earlier);
            if (merged != NONE) {
                dag.remove(earlier);
                if (last != store) {
                    dag.remove(last);
                }
                last = merged;
                pending.set(index, pending.last());
                pending.removeLast();
                index = pending.size();
            }
        }
        if (last != store) {
            dag.remove(store);
        }
        pending.add(last);
    }

    private boolean isApartFrom(int first, int second) {
        long distance = offset(second) - offset(first);
        return base(first) == base(second)
                && (distance >= dag.accessBytes(first) || distance <= -dag.accessBytes(second));
    }

    /** Builds the store that does the work of two, or gives none. */
    private int merge(int lower, int upper) {
        int bytes = dag.accessBytes(lower);
        if (bytes != dag.accessBytes(upper)
                || offset(upper) - offset(lower) != bytes
                || 2L * bytes > build.pointer.bytes()
                || (strictAlignment && 2L * bytes > Access.alignment(dag.access(lower)))) {
            return NONE;
        }
        long low = value(right(bigEndian ? upper : lower)) & ((1L << bytes * Byte.SIZE) - 1);
        long both = value(right(bigEndian ? lower : upper)) << bytes * Byte.SIZE | low;
        if (bytes == Integer.BYTES && both != (int) both) {
            return NONE;
        }
        int constant = build.constant(
                bytes == Integer.BYTES ? ValueType.I64 : ValueType.I32, bytes == 1 ? (short) both : both);
        return build.store(bytes == 1 ? Op.STORE16 : Op.STORE, left(lower), constant, dag.access(lower));
    }
}
