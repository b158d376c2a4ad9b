package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.support.IntList;

/**
 * Gives a load the value that a recent access of its block left at the same place.
 *
 * <pre>
 * store p, x   ->   store p, x
 * y = load p        y = x
 * </pre>
 */
final class LoadForwarding extends Rules {
    /** How many accesses are remembered. */
    private static final int WINDOW = 12;

    private final IntList recent = new IntList();

    LoadForwarding(DagBuilder build) {
        super(build);
    }

    void forget() {
        recent.clear();
    }

    /** The value that a plain load would read, or none; then the load is remembered in turn. */
    int load(int load) {
        for (int index = recent.size() - 1; index >= 0; index--) {
            int earlier = recent.get(index);
            if (base(earlier) == base(load)
                    && offset(earlier) == offset(load)
                    && dag.accessBytes(earlier) == dag.accessBytes(load)) {
                return asLoaded(dag.op(earlier).isStore() ? right(earlier) : earlier, load);
            }
        }
        remember(load);
        return NONE;
    }

    /** Forgets what a plain store may overwrite, and remembers the store. */
    void store(int store) {
        int kept = 0;
        for (int index = 0; index < recent.size(); index++) {
            if (!mayOverlap(recent.get(index), store)) {
                recent.set(kept++, recent.get(index));
            }
        }
        recent.truncate(kept);
        remember(store);
    }

    private void remember(int access) {
        if (recent.size() == WINDOW) {
            for (int index = 1; index < WINDOW; index++) {
                recent.set(index - 1, recent.get(index));
            }
            recent.removeLast();
        }
        recent.add(access);
    }

    private int asLoaded(int value, int load) {
        if (dag.op(load) == Op.LOAD) {
            return build.convert(Op.BITCAST, dag.type(load), value);
        }
        boolean signed = dag.op(load) == Op.SLOAD8 || dag.op(load) == Op.SLOAD16;
        return build.extendInPlace(value, dag.accessBytes(load) * Byte.SIZE, signed);
    }

    private boolean mayOverlap(int first, int second) {
        if (base(first) == base(second)) {
            long distance = offset(second) - offset(first);
            return distance < dag.accessBytes(first) && distance > -dag.accessBytes(second);
        }
        return !isLocal(base(first)) || !isLocal(base(second));
    }

    private boolean isLocal(int base) {
        return dag.op(base) == Op.FRAME && dag.function.slots.kind((int) dag.payload(base)) == StackSlots.Kind.LOCAL;
    }
}
