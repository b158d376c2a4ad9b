package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/**
 * Makes one store of two that put side by side either constants, or neighbouring bytes of one number.
 *
 * <pre>
 * store8 p, x                 ->   store16 p, x
 * store8 p + 1, (lshr x, 8)
 * </pre>
 */
final class StoreMerging extends Rules {
    private static final int WINDOW = 8;

    private final WideAccesses wide;

    /** Stores of integers, all from one base, whose bytes nothing has read or written since. */
    private final IntList pending = new IntList();

    /** For each store that was made here of bytes in reverse, the value that has them in order. */
    private final LongIntMap reversals = new LongIntMap();

    StoreMerging(DagBuilder build, WideAccesses wide) {
        super(build);
        this.wide = wide;
    }

    void forget() {
        pending.clear();
        if (reversals.size() > 0) {
            reversals.clear();
        }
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
        if (!dag.type(right(store)).isInteger()) {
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
                || !wide.allows(2 * bytes, dag.access(lower), false)) {
            return NONE;
        }
        int low = wide.bigEndian ? upper : lower;
        int high = wide.bigEndian ? lower : upper;
        if (dag.isConstant(right(low)) && dag.isConstant(right(high))) {
            return ofConstants(lower, value(right(low)), value(right(high)));
        }
        int joined = joined(right(low), right(high), bytes);
        if (joined != NONE) {
            return twiceAsWide(lower, joined);
        }
        joined = joined(inOrder(high), inOrder(low), bytes);
        if (joined == NONE || !wide.allows(2 * bytes, dag.access(lower), true)) {
            return NONE;
        }
        int store = twiceAsWide(lower, wide.reverse(joined, 2 * bytes));
        reversals.put(store, joined);
        return store;
    }

    private int ofConstants(int lower, long low, long high) {
        int bytes = dag.accessBytes(lower);
        long both = high << bytes * Byte.SIZE | low & ((1L << bytes * Byte.SIZE) - 1);
        return bytes == Integer.BYTES && !wide.isCheapToStore(both)
                ? NONE
                : twiceAsWide(lower, build.constant(WideAccesses.carrier(2 * bytes), bytes == 1 ? (short) both : both));
    }

    private int twiceAsWide(int lower, int value) {
        return build.store(dag.accessBytes(lower) == 1 ? Op.STORE16 : Op.STORE, left(lower), value, dag.access(lower));
    }

    /** The value whose bytes a store writes in reverse, or none. */
    private int inOrder(int store) {
        return dag.accessBytes(store) == 1 ? right(store) : reversals.get(store, NONE);
    }

    /** The low bytes of two values as one, if they are neighbours within a number; otherwise none. */
    private int joined(int low, int high, int bytes) {
        if (low == NONE || high == NONE || number(low) != number(high)) {
            return NONE;
        }
        int shift = shift(low);
        int bits = bytes * Byte.SIZE;
        if (shift(high) != shift + bits || shift + 2 * bits > width(number(low))) {
            return NONE;
        }
        int shifted = shift == 0 ? number(low) : build.withConstant(Op.LSHR, number(low), shift);
        return build.resize(shifted, WideAccesses.carrier(2 * bytes), false);
    }

    /** The number whose bits from {@link #shift} on a value starts with. */
    private int number(int value) {
        return shift(value) > 0 ? left(untruncated(value)) : untruncated(value);
    }

    private int shift(int value) {
        return Math.max(0, Math.max(shiftCount(untruncated(value), Op.LSHR), shiftCount(untruncated(value), Op.ASHR)));
    }

    private int untruncated(int value) {
        return dag.op(value) == Op.TRUNC ? left(value) : value;
    }
}
